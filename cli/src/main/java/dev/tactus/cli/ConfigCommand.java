package dev.tactus.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.tactus.cli.command.Invocation;
import dev.tactus.cli.command.SettingsSources;
import dev.tactus.cli.command.Subcommand;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.TextTable;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "config", description = "Shows the settings in force, and where each came from.")
final class ConfigCommand extends Subcommand {
    @Override
    public boolean run(Settings settings, Invocation invocation) {
        JsonObject values = new JsonObject();
        JsonObject origins = new JsonObject();
        TextTable table = new TextTable("key", "value", "from");
        for (Setting<?> setting : SettingsSources.loader().known()) {
            values.add(setting.key(), json(settings.get(setting), settings.show(setting)));
            origins.addProperty(setting.key(), settings.origin(setting));
            table.row(setting.key(), settings.show(setting), settings.origin(setting));
        }
        invocation.output().event(JsonEvent.of("config").with("values", values).with("origins", origins));
        invocation.output().say(table);
        return true;
    }

    /** Text always comes from the shown form, which is what hides the password. */
    private static JsonElement json(Object value, String shown) {
        if (value instanceof Optional<?> optional) {
            return optional.map(present -> json(present, shown)).orElse(JsonNull.INSTANCE);
        }
        if (value instanceof List<?> list) {
            JsonArray array = new JsonArray();
            list.forEach(item -> array.add(item.toString()));
            return array;
        }
        if (value instanceof Boolean flag) {
            return new JsonPrimitive(flag);
        }
        return value instanceof Number number ? new JsonPrimitive(number) : new JsonPrimitive(shown);
    }
}
