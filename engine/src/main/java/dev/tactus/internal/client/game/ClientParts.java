package dev.tactus.internal.client.game;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.HostStarter;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;

/**
 * What runs on a client's game thread, put together.
 *
 * @param <S> the game's state
 */
record ClientParts<S extends Simulation>(
        ClientPlatform platform,
        Game<S> game,
        ClientOptions options,
        ClientListener<S> listener,
        CrossingPoints shared,
        PlayerInputs inputs,
        ClientFiles files,
        PredictionController<S> prediction,
        MatchFollower<S> follower,
        LobbyFollower lobby,
        OwnServer<S> ownServer,
        Poller<S> poller) {
    static <S extends Simulation> ClientParts<S> of(
            ClientPlatform platform,
            Game<S> game,
            ClientOptions options,
            ClientListener<S> listener,
            HostStarter<S> starter,
            long firstPosition,
            CrossingPoints shared) {
        int players = options.localNames().size();
        InputQueue queue = new InputQueue(firstPosition, players);
        PredictionController<S> prediction = new PredictionController<>(
                game, options, listener, queue, shared.clock(), shared.statistics(), platform.counters());
        PlayerInputs inputs = new PlayerInputs(queue, prediction, players);
        ClientFiles files = new ClientFiles(platform, game, options.settings());
        MatchFollower<S> follower = new MatchFollower<>(
                game,
                options,
                listener,
                inputs,
                files,
                prediction,
                shared.state(),
                shared.inbox(),
                platform.counters());
        LobbyFollower lobby = new LobbyFollower(game, options, shared.state(), shared.inbox());
        OwnServer<S> ownServer = new OwnServer<>(shared.state(), shared.inbox(), starter, listener);
        Poller<S> poller = new Poller<>(
                platform,
                shared.clock(),
                shared.state(),
                shared.inbox(),
                listener,
                inputs,
                files,
                prediction,
                follower,
                new SignalReporter(shared.otherSignals()),
                lobby,
                ownServer);
        return new ClientParts<>(
                platform,
                game,
                options,
                listener,
                shared,
                inputs,
                files,
                prediction,
                follower,
                lobby,
                ownServer,
                poller);
    }
}
