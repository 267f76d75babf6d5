package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.session.Applicant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The logins that wait at a standby for it to take their room over. */
final class HeldLogins {
    /** How long after the last member's login all are sent back to a primary that is heard. */
    private static final long HOLD_NS = 2_000_000_000L;

    /** One for each of the room's clients at most, by its key and its random id. */
    private final Map<List<Object>, LoginHooks.Route> members = new LinkedHashMap<>();

    /** The engine's limits on connections before admission bound these. */
    private final List<LoginHooks.Route> others = new ArrayList<>();

    private long releaseNs;

    /** How many of the room's clients wait. */
    int members() {
        return members.size();
    }

    void addMember(Applicant applicant, LoginHooks.Route route, long nowNs) {
        List<Object> client = List.of(applicant.fingerprint(), applicant.login().instance);
        LoginHooks.Route earlier = members.get(client);
        if (earlier == null || earlier.hasGone()) {
            route.exempt(nowNs);
            members.put(client, route);
            releaseNs = nowNs + HOLD_NS;
        } else {
            others.add(route);
        }
    }

    void addOther(LoginHooks.Route route) {
        others.add(route);
    }

    /** Sends everybody to a primary that is heard, unless a move may be gathering them. */
    void sendBackIfDue(String primary, long nowNs) {
        if (nowNs >= releaseNs && !(members.isEmpty() && others.isEmpty())) {
            takeAll().forEach(route -> route.redirect(primary, nowNs));
        }
    }

    void removeGone() {
        if (!members.isEmpty() || !others.isEmpty()) {
            members.values().removeIf(LoginHooks.Route::hasGone);
            others.removeIf(LoginHooks.Route::hasGone);
        }
    }

    /** Lets all go their usual way. */
    void proceed(long nowNs) {
        takeAll().forEach(route -> route.proceed(nowNs));
    }

    private List<LoginHooks.Route> takeAll() {
        List<LoginHooks.Route> all =
                Stream.concat(members.values().stream(), others.stream()).toList();
        members.clear();
        others.clear();
        return all;
    }
}
