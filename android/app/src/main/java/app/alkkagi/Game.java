package app.alkkagi;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.view.Surface;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * The Rust game, of which a process has one. It outlives activities, and each in turn lends it a
 * surface. The messages are those of {@code src/platform/phone/messages.rs}.
 */
final class Game {
    private static Game running;

    private final Effects effects;
    private final Handler mainThread = new Handler(Looper.getMainLooper());
    private final RenderThread renderThread = new RenderThread();
    private MainActivity activity;
    private Surface surface;
    /** The latest of each request that stays in force, for the next activity. */
    private final Map<String, JSONObject> standing = new HashMap<>();

    static {
        System.loadLibrary("alkkagi_android");
    }

    private static native void useFolders(byte[] backedUp, byte[] neverBackedUp, byte[] cache);
    private static native void report(byte[] json);
    /** Blocks until there is one. */
    private static native byte[] nextRequest();
    private static native byte[] mirror();

    private Game(Context context) {
        effects = new Effects(context);
        useFolders(path(context.getFilesDir()), path(context.getNoBackupFilesDir()), path(context.getCacheDir()));
    }

    private static byte[] path(File folder) {
        return folder.getPath().getBytes(UTF_8);
    }

    static Game shownBy(MainActivity activity) {
        if (running == null) {
            running = new Game(activity.getApplicationContext());
            Thread requests = new Thread(running::serve, "requests");
            requests.setDaemon(true);
            requests.start();
        }
        running.activity = activity;
        return running;
    }

    static Optional<Game> ifRunning() {
        return Optional.ofNullable(running);
    }

    void repeatStandingRequests() {
        standing.values().forEach(activity::carryOut);
    }

    /** An activity on its way out may still be stopping after the next has started. */
    boolean isShownBy(MainActivity activity) {
        return this.activity == activity;
    }

    void forget(MainActivity activity) {
        if (isShownBy(activity)) this.activity = null;
    }

    void report(String kind, Object value) {
        report(new JSONObject(Map.of(kind, value)).toString().getBytes(UTF_8));
    }

    void event(String kind) {
        report("event", kind);
    }

    void event(String kind, Object value) {
        report("event", Map.of(kind, value));
    }

    /** What is on the screen, as a JSON list of {@code platform::Node}. */
    String describeScreen() {
        return new String(mirror(), UTF_8);
    }

    /** A surface that is only resized is taken afresh too, so that no frame has the old size. */
    void drawOn(Surface surface, int width, int height, Map<String, ?> viewport) {
        if (this.surface != null) stopDrawingOn(this.surface);
        this.surface = surface;
        report("viewport", viewport);
        renderThread.attach(surface, width, height);
        report("drawable", true);
    }

    /** Returns once the surface has an up-to-date frame. */
    void redraw(Surface surface) {
        if (this.surface != surface) return;
        report("drawable", true);
        renderThread.catchUp();
    }

    /** Android forbids touching the surface once this has returned. */
    void stopDrawingOn(Surface surface) {
        if (this.surface != surface) return;
        this.surface = null;
        report("drawable", false);
        renderThread.detach();
    }

    private void serve() {
        while (true) {
            JSONObject request;
            try {
                request = new JSONObject(new String(nextRequest(), UTF_8));
            } catch (JSONException error) {
                throw new IllegalStateException(error);
            }
            if (!effects.carryOut(request)) mainThread.post(() -> passOn(request));
        }
    }

    private void passOn(JSONObject request) {
        String method = request.optString("method");
        if (method.equals("situation") || method.equals("claim_touches") || method.equals("mirror")) standing.put(method, request);
        if (activity != null) activity.carryOut(request);
    }
}
