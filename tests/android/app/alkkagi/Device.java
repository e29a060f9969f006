package app.alkkagi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.robolectric.Shadows.shadowOf;

import android.app.Application;
import android.app.AlertDialog;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentSender;
import android.graphics.Insets;
import android.net.Uri;
import android.os.Parcelable;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceView;
import android.view.ViewGroup;
import android.view.WindowInsets;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import android.widget.EditText;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.fakes.RoboIntentSender;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/**
 * One process of the app, with the real activity on the real library. It does what Android would
 * for each line of JSON that {@code phone.js} sends, and answers with a line. It is a test only
 * because that is how Robolectric is started.
 */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = 34, qualifiers = "en-w360dp-h640dp-port-xhdpi")
@ConscryptMode(ConscryptMode.Mode.OFF)
public final class Device {
    private ActivityController<MainActivity> controller;
    private SurfaceView view;
    private Display display;
    /** The last that was taken of those that the app has started. */
    private Intent started;

    public Device() {}

    @Test
    public void serve() throws Exception {
        Display.bind();
        // Robolectric's folders last for one run, and the saves must outlast a kill.
        Application app = RuntimeEnvironment.getApplication();
        for (File folder : List.of(app.getFilesDir(), app.getNoBackupFilesDir())) {
            Files.delete(folder.toPath());
            Files.createSymbolicLink(folder.toPath(), Files.createDirectories(Path.of(System.getProperty("saves"), folder.getName())));
        }

        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            ShadowLooper.idleMainLooper();
            Object answer = carryOut(new JSONObject(line));
            System.out.write(("\nanswer " + new JSONArray().put(JSONObject.wrap(answer)) + "\n").getBytes(UTF_8));
            System.out.flush();
        }
    }

    private Object carryOut(JSONObject order) throws Exception {
        switch (order.getString("do")) {
            case "launch" -> launch(order);
            case "deliver" -> controller.pause().newIntent(intent(order)).resume();
            case "leave" -> {
                controller.windowFocusChanged(false).pause();
                display.hide();
                controller.stop();
            }
            case "return" -> {
                controller.restart().resume();
                showWindow();
            }
            case "recreate" -> {
                display.hide();
                controller.recreate();
                findView();
                showWindow();
            }
            case "configure" -> {
                RuntimeEnvironment.setQualifiers("+" + order.getString("qualifiers"));
                controller.configurationChange();
                showWindow();
            }
            case "replace_surface" -> {
                for (int round = 0; round < order.getInt("times"); round++) {
                    display.hide();
                    display.show();
                }
            }
            case "show_dead_window" -> display.showDeadWindow();
            case "touch" -> touch(order.getInt("action"), order.getJSONArray("fingers"));
            case "key" -> {
                int code = KeyEvent.class.getField("KEYCODE_" + order.getString("name")).getInt(null);
                controller.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, code));
                controller.get().dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, code));
            }
            case "back" -> pressBack();
            case "answer_dialog" -> {
                return answerDialog(order.getString("text"));
            }
            case "capture" -> Files.write(Path.of(order.getString("path")), Display.lastFrame());
            case "look" -> {
                return look();
            }
            case "read" -> {
                return read();
            }
            case "press" -> view.getAccessibilityNodeProvider().performAction(order.getInt("id"), AccessibilityNodeInfo.ACTION_CLICK, null);
            case "take_intent" -> {
                started = shadowOf(controller.get()).getNextStartedActivity();
                return describe(started);
            }
            case "cover" -> controller.windowFocusChanged(false).pause();
            case "uncover" -> controller.resume().windowFocusChanged(true);
            case "choose_app" -> chooseApp(started);
            default -> throw new IllegalArgumentException(order.toString());
        }
        return null;
    }

    private void launch(JSONObject order) {
        controller = Robolectric.buildActivity(MainActivity.class, intent(order)).setup();
        findView();
        showWindow();
    }

    private void findView() {
        view = (SurfaceView) controller.get().<ViewGroup>findViewById(android.R.id.content).getChildAt(0);
        display = new Display(view);
    }

    /** With a status bar and a gesture bar, of 24 dp each. */
    private void showWindow() {
        ShadowLooper.idleMainLooper();
        Insets bars = Insets.of(0, 48, 0, 48);
        view.dispatchApplyWindowInsets(new WindowInsets.Builder().setInsets(WindowInsets.Type.systemBars(), bars).build());
        display.show();
        display.awaitFrame();
        controller.windowFocusChanged(true);
    }

    private static Intent intent(JSONObject order) {
        if (order.has("link")) return new Intent(Intent.ACTION_VIEW, Uri.parse(order.optString("link")));
        if (!order.has("shared")) return new Intent(Intent.ACTION_MAIN);
        return new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, order.optString("shared"));
    }

    /** Each finger is its x and y in pixels. */
    private void touch(int action, JSONArray fingers) throws Exception {
        MotionEvent.PointerProperties[] pointers = new MotionEvent.PointerProperties[fingers.length()];
        MotionEvent.PointerCoords[] places = new MotionEvent.PointerCoords[fingers.length()];
        for (int index = 0; index < fingers.length(); index++) {
            pointers[index] = new MotionEvent.PointerProperties();
            pointers[index].id = index;
            places[index] = new MotionEvent.PointerCoords();
            places[index].x = (float) fingers.getJSONObject(index).getDouble("x");
            places[index].y = (float) fingers.getJSONObject(index).getDouble("y");
        }
        controller.get().dispatchTouchEvent(
            MotionEvent.obtain(0, 0, action, places.length, pointers, places, 0, 0, 1, 1, 0, 0, InputDevice.SOURCE_TOUCHSCREEN, 0));
    }

    @SuppressWarnings("deprecation")
    private void pressBack() {
        controller.get().onBackPressed();
    }

    /** What the share sheet does when the player chooses an app in it. */
    @SuppressWarnings("deprecation")
    static void chooseApp(Intent sheet) throws Exception {
        IntentSender callback = sheet.getParcelableExtra(Intent.EXTRA_CHOSEN_COMPONENT_INTENT_SENDER);
        ((RoboIntentSender) callback).getPendingIntent().send();
        ShadowLooper.idleMainLooper();
    }

    /** Returns false if there is no dialog yet. */
    private static boolean answerDialog(String text) {
        AlertDialog dialog = ShadowAlertDialog.getLatestAlertDialog();
        if (dialog == null || !dialog.isShowing()) return false;
        ((EditText) shadowOf(dialog).getView()).setText(text);
        return dialog.getButton(AlertDialog.BUTTON_POSITIVE).performClick();
    }

    private Map<String, Object> look() throws Exception {
        StringWriter nodes = new StringWriter();
        controller.get().dump("", null, new PrintWriter(nodes), null);
        List<List<Integer>> claimed = view.getSystemGestureExclusionRects().stream()
            .map(rect -> List.of(rect.left, rect.top, rect.right, rect.bottom)).toList();
        int[] counts = Display.counts();
        return Map.of("nodes", new JSONArray(nodes.toString()), "claimed", claimed, "finishing", controller.get().isFinishing(),
            "frames", counts[0], "usesOfDeadWindows", counts[1], "stretchedFrames", counts[2], "renderThread", counts[3]);
    }

    /** What TalkBack would find. The ids of a node's children are hidden API, with the virtual id in the top half. */
    private List<Map<String, Object>> read() {
        AccessibilityNodeProvider provider = view.getAccessibilityNodeProvider();
        AccessibilityNodeInfo host = provider.createAccessibilityNodeInfo(AccessibilityNodeProvider.HOST_VIEW_ID);
        return IntStream.range(0, host.getChildCount()).<Map<String, Object>>mapToObj(index -> {
            long child = ReflectionHelpers.callInstanceMethod(host, "getChildId", ClassParameter.from(int.class, index));
            int id = (int) (child >> 32);
            AccessibilityNodeInfo info = provider.createAccessibilityNodeInfo(id);
            return Map.of("id", id, "text", info.getText().toString(), "pressable", info.isClickable() && info.isEnabled(),
                "live", info.getLiveRegion() != 0);
        }).toList();
    }

    private static Map<String, Object> describe(Intent intent) {
        if (intent == null) return null;
        Intent inner = intent.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
        if (inner == null) return Map.of("action", intent.getAction(), "link", intent.getDataString());
        Parcelable[] excluded = intent.getParcelableArrayExtra(Intent.EXTRA_EXCLUDE_COMPONENTS, ComponentName.class);
        return Map.of("action", intent.getAction(), "excluded", Arrays.toString(excluded),
            "inner", Map.of("action", inner.getAction(), "type", inner.getType(), "text", inner.getStringExtra(Intent.EXTRA_TEXT)));
    }
}
