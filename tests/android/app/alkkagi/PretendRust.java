package app.alkkagi;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.view.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import quad_native.QuadNative;

/** Stands in for the library's half of {@link Game}. */
@Implements(Game.class)
public final class PretendRust {
    /** Reports as JSON, and calls to miniquad by name, in order. */
    static final List<String> heard = new ArrayList<>();
    static List<String> folders;
    static volatile BlockingQueue<String> requests;
    /** Released whenever the last request has been dealt with. */
    static volatile Semaphore idle;

    public PretendRust() {}

    @Implementation
    protected static void __staticInitializer__() {}

    @Implementation
    protected static void useFolders(byte[] backedUp, byte[] neverBackedUp, byte[] cache) {
        folders = List.of(new String(backedUp, UTF_8), new String(neverBackedUp, UTF_8));
        // An earlier test's thread stays waiting on the old queue.
        requests = new LinkedBlockingQueue<>();
        idle = new Semaphore(0);
    }

    @Implementation
    protected static void report(byte[] json) {
        heard.add(new String(json, UTF_8));
    }

    @Implementation
    protected static byte[] nextRequest() throws InterruptedException {
        BlockingQueue<String> ours = requests;
        idle.release();
        return ours.take().getBytes(UTF_8);
    }

    @Implements(RenderThread.class)
    public static final class Waits {
        public Waits() {}

        @Implementation
        protected void catchUp() {
            heard.add("wait");
        }
    }

    @Implements(QuadNative.class)
    public static final class Miniquad {
        public Miniquad() {}

        @Implementation
        protected static void activityOnCreate(Object activity) {
            heard.add("start");
        }

        @Implementation
        protected static void surfaceOnSurfaceCreated(Surface surface) {
            heard.add("created");
        }

        @Implementation
        protected static void surfaceOnSurfaceChanged(Surface surface, int width, int height) {
            heard.add("changed");
        }

        @Implementation
        protected static void surfaceOnSurfaceDestroyed() {
            heard.add("destroyed");
        }
    }
}
