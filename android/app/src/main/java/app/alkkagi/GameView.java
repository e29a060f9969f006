package app.alkkagi;

import android.content.Context;
import android.content.res.Configuration;
import android.graphics.Insets;
import android.graphics.Rect;
import android.util.Size;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.WindowInsets;
import android.view.accessibility.AccessibilityNodeProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;

/** The surface that the game draws on, and all its input. Lengths are reported in dp. */
final class GameView extends SurfaceView implements SurfaceHolder.Callback2 {
    private final Game game;
    final Mirror mirror;
    private Insets unsafe = Insets.NONE;
    /** In pixels, or null while there is no surface. On a rotation the view has its new size sooner. */
    private Size surfaceSize;

    GameView(Context context, Game game) {
        super(context);
        this.game = game;
        mirror = new Mirror(this, game);
        setImportantForAccessibility(IMPORTANT_FOR_ACCESSIBILITY_YES);
        getHolder().addCallback(this);
        setFocusableInTouchMode(true);
        setDefaultFocusHighlightEnabled(false);
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
        // surfaceChanged always follows, with the size.
    }

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
        surfaceSize = new Size(width, height);
        game.drawOn(holder.getSurface(), width, height, viewport());
    }

    /** The system shows the window, or ends its rotation, once this returns. */
    @Override
    public void surfaceRedrawNeeded(SurfaceHolder holder) {
        game.redraw(holder.getSurface());
    }

    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
        surfaceSize = null;
        game.stopDrawingOn(holder.getSurface());
    }

    @Override
    public WindowInsets onApplyWindowInsets(WindowInsets insets) {
        unsafe = insets.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
        reportViewport();
        return insets;
    }

    @Override
    protected void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        reportViewport();
    }

    @Override
    public AccessibilityNodeProvider getAccessibilityNodeProvider() {
        return mirror;
    }

    @Override
    protected boolean dispatchHoverEvent(MotionEvent event) {
        return mirror.explore(event) || super.dispatchHoverEvent(event);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
        int action = event.getActionMasked();
        // The system sets this on what it has since decided was a palm.
        boolean disowned = (event.getFlags() & MotionEvent.FLAG_CANCELED) != 0;
        switch (action) {
            case MotionEvent.ACTION_DOWN, MotionEvent.ACTION_POINTER_DOWN ->
                reportTouch(event, event.getActionIndex(), "down");
            case MotionEvent.ACTION_UP, MotionEvent.ACTION_POINTER_UP ->
                reportTouch(event, event.getActionIndex(), disowned ? "cancel" : "up");
            case MotionEvent.ACTION_MOVE, MotionEvent.ACTION_CANCEL -> {
                for (int index = 0; index < event.getPointerCount(); index++) {
                    reportTouch(event, index, action == MotionEvent.ACTION_MOVE ? "move" : "cancel");
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Keys that mean nothing to the game, such as the volume's, are left to the system. */
    @Override
    public boolean onKeyDown(int code, KeyEvent event) {
        if (event.isCtrlPressed() || event.isAltPressed() || event.isMetaPressed()) return false;
        String key = meaning(code);
        int letter = event.getUnicodeChar();
        boolean typed = letter >= ' ' && letter <= '~';
        if (key != null) {
            game.event("key", Map.of("key", key, "shift", event.isShiftPressed(), "repeat", event.getRepeatCount() > 0));
        }
        if (typed) game.event("typed", String.valueOf((char) letter));
        if (code == KeyEvent.KEYCODE_DEL) game.event("erase");
        return key != null || typed || code == KeyEvent.KEYCODE_DEL;
    }

    /** Otherwise the system would make a release of B into its own way back. */
    @Override
    public boolean onKeyUp(int code, KeyEvent event) {
        return meaning(code) != null;
    }

    @Override
    public boolean onGenericMotionEvent(MotionEvent event) {
        if (!event.isFromSource(InputDevice.SOURCE_JOYSTICK)) return false;
        float across = event.getAxisValue(MotionEvent.AXIS_HAT_X);
        float down = event.getAxisValue(MotionEvent.AXIS_HAT_Y);
        List<String> held = new ArrayList<>();
        if (across != 0) held.add(across < 0 ? "left" : "right");
        if (down != 0) held.add(down < 0 ? "up" : "down");
        game.report("pad", Map.of("stick", Map.of("x", event.getX(), "y", event.getY()), "held", held));
        return true;
    }

    /**
     * Keeps the system's Back gesture off these areas. Only those that reach into its strip at
     * either side count against the 200 dp of each edge that an app may claim.
     */
    void claimTouches(JSONArray areas) {
        List<Rect> claimed = new ArrayList<>();
        for (int index = 0; index < areas.length(); index++) claimed.add(pixels(areas.optJSONArray(index)));
        setSystemGestureExclusionRects(claimed);
    }

    private static String meaning(int code) {
        return switch (code) {
            case KeyEvent.KEYCODE_DPAD_LEFT -> "left";
            case KeyEvent.KEYCODE_DPAD_RIGHT -> "right";
            case KeyEvent.KEYCODE_DPAD_UP -> "up";
            case KeyEvent.KEYCODE_DPAD_DOWN -> "down";
            case KeyEvent.KEYCODE_Q, KeyEvent.KEYCODE_BUTTON_L1 -> "previous";
            case KeyEvent.KEYCODE_E, KeyEvent.KEYCODE_BUTTON_R1 -> "next";
            case KeyEvent.KEYCODE_SPACE, KeyEvent.KEYCODE_ENTER, KeyEvent.KEYCODE_NUMPAD_ENTER,
                KeyEvent.KEYCODE_DPAD_CENTER, KeyEvent.KEYCODE_BUTTON_A -> "confirm";
            case KeyEvent.KEYCODE_ESCAPE, KeyEvent.KEYCODE_BUTTON_B, KeyEvent.KEYCODE_BUTTON_START -> "back";
            case KeyEvent.KEYCODE_TAB -> "tab";
            default -> null;
        };
    }

    private void reportTouch(MotionEvent event, int index, String phase) {
        Map<String, Float> at = Map.of("x", dp(event.getX(index)), "y", dp(event.getY(index)));
        double seconds = event.getEventTime() / 1000.0;
        game.report("touch", Map.of("id", event.getPointerId(index), "phase", phase, "at", at, "seconds", seconds));
    }

    private void reportViewport() {
        if (surfaceSize != null) game.report("viewport", viewport());
    }

    private Map<String, ?> viewport() {
        List<Float> insets = List.of(dp(unsafe.top), dp(unsafe.right), dp(unsafe.bottom), dp(unsafe.left));
        return Map.of("width", dp(surfaceSize.getWidth()), "height", dp(surfaceSize.getHeight()),
            "density", density(), "insets", insets);
    }

    private float dp(float pixels) {
        return pixels / density();
    }

    /** Of a left, a top, a width and a height in dp. */
    Rect pixels(JSONArray area) {
        Rect rect = new Rect(0, 0, pixels(area.optDouble(2)), pixels(area.optDouble(3)));
        rect.offset(pixels(area.optDouble(0)), pixels(area.optDouble(1)));
        return rect;
    }

    private int pixels(double dp) {
        return (int) Math.round(dp * density());
    }

    private float density() {
        return getResources().getDisplayMetrics().density;
    }
}
