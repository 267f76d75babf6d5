package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class QueryCommandTest extends CommandFixture {
    @Test
    void itPrintsAServersStatusAsAnEventOrATable() throws IOException {
        String address = serve(" --set server.name=Den --set max-players=3 --set password=x")
                .address();

        JsonObject server = tactus("query --json --seconds 30 " + address)
                .exitsWith(0)
                .events()
                .get(0);

        assertThat(server.toString())
                .contains("\"name\":\"Den\",\"game\":\"arena\"", "\"players\":0,\"maxPlayers\":3,\"password\":true");
        assertThat(tactus("query --seconds 30 " + address).exitsWith(0).out().toString())
                .contains(address, "0/3", "yes", "Den");
    }

    @Test
    void silenceFailsTheRunAndAMalformedAddressIsBadUsage() throws IOException {
        String address = serve(" --set query.enabled=false").address();

        assertThat(tactus("query --seconds 0.2 " + address).failure(1)).contains("No server answered at " + address);
        assertThat(tactus("query a:b").failure(2)).contains("not a server address");
    }
}
