package app.alkkagi;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.AlertDialog;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.graphics.Insets;
import android.graphics.Rect;
import android.media.AudioManager;
import android.media.SoundPool;
import android.net.Uri;
import android.os.Bundle;
import android.os.VibrationAttributes;
import android.os.Vibrator;
import android.view.InputDevice;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.Surface;
import android.view.WindowInsets;
import android.view.WindowManager;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.window.OnBackInvokedCallback;
import android.window.WindowOnBackInvokedDispatcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.shadows.ShadowSoundPool;
import org.robolectric.util.ReflectionHelpers;

/** The real activity and manifest, on the oldest Android that the app allows and on a recent one. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = {30, 34}, qualifiers = "ko-rKR-w360dp-h640dp-xhdpi",
    shadows = {PretendRust.class, PretendRust.Waits.class, PretendRust.Miniquad.class})
public final class ActivityTest {
    private static final String LINK = "https://alkkagi.example/r/K7MP";
    private static final String APP_LINK = "alkkagi://join?server=http%3A%2F%2F192.168.0.5%3A8080&code=K7MP";
    private static final Path SAMPLES = Path.of("tests/samples/android");

    private ActivityController<MainActivity> controller;
    private MainActivity activity;
    private GameView view;

    public ActivityTest() {}

    @Before
    public void startAfresh() throws InterruptedException {
        ReflectionHelpers.setStaticField(Game.class, "running", null);
        PretendRust.heard.clear();
        launch(new Intent(Intent.ACTION_MAIN), null);
        PretendRust.idle.acquire();
    }

    @Test
    public void linksAndSharedTextReachTheGameFromColdAndWhileRunning() throws Exception {
        String message = "한 판 해요 😀 K7MP";
        Intent shared = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, message);
        for (Map.Entry<String, Intent> way : Map.of(LINK, browse(LINK), APP_LINK, browse(APP_LINK), message, shared).entrySet()) {
            assertTrue(way.getKey(), opensTheApp(way.getValue()));
            launch(way.getValue(), null);
            controller.newIntent(way.getValue());
            assertEquals(List.of(event("link", way.getKey()), event("link", way.getKey())), reports("link"));
        }
        assertFalse(opensTheApp(browse("https://alkkagi.example/?join=K7MP")));
    }

    @Test
    public void anOldInviteIsNotOpenedAgainWhenTheAppIsRestored() throws Exception {
        launch(browse(LINK), new Bundle());
        launch(browse(LINK).addFlags(Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY), null);
        assertEquals(List.of(), reports("link"));
    }

    @Test
    public void theGameHasOneFolderThatIsBackedUpAndOneThatIsNot() {
        assertEquals(List.of(activity.getFilesDir().getPath(), activity.getNoBackupFilesDir().getPath()), PretendRust.folders);
        assertTrue((activity.getApplicationInfo().flags & ApplicationInfo.FLAG_ALLOW_BACKUP) != 0);
    }

    @Test
    public void talkBackCanScrollToWhatIsBelowTheFoldAndNoFurther() throws Exception {
        view.layout(0, 0, 720, 1280);
        Mirror mirror = new Mirror(view, Game.shownBy(activity));
        String button = "[{id: Name, role: button, label: Name, rect: [0, %d, 360, 48]}]";
        mirror.show(new JSONArray(button.formatted(900)));
        List<AccessibilityAction> actions = mirror.createAccessibilityNodeInfo(Mirror.HOST_VIEW_ID).getActionList();
        assertTrue(actions.contains(AccessibilityAction.ACTION_SCROLL_FORWARD));
        assertFalse(actions.contains(AccessibilityAction.ACTION_SCROLL_BACKWARD));
        assertTrue(mirror.performAction(Mirror.HOST_VIEW_ID, AccessibilityAction.ACTION_SCROLL_FORWARD.getId(), null));
        assertEquals(List.of("{event={wheel=448}}"), reports("wheel"));

        mirror.show(new JSONArray(button.formatted(900 - 448)));
        assertFalse(mirror.createAccessibilityNodeInfo(Mirror.HOST_VIEW_ID).isScrollable());
    }

    @Test
    public void theLifeCycleAndTheLanguageAreReported() throws Exception {
        assertEquals(List.of("{preferences={language=ko-KR, reduced_motion=false}}"), reports("preferences"));
        controller.windowFocusChanged(false).pause().stop().restart();
        assertEquals(List.of("{event=interrupted}", "{event=covered}", "{event=hidden}", "{event=shown}"), reports("event"));
    }

    @Test
    public void anActivityThatStopsAfterItsSuccessorHasStartedDoesNotHideTheGame() throws Exception {
        ActivityController<MainActivity> old = controller.pause();
        launch(new Intent(Intent.ACTION_MAIN), null);
        old.stop().destroy();
        assertEquals(List.of(), reports("hidden"));
        request("share");
        assertEquals(Intent.ACTION_CHOOSER, shadowOf(activity).getNextStartedActivity().getAction());
    }

    @Test
    public void aSurfaceThatGoesAfterItsSuccessorHasComeDoesNotStopTheDrawing() {
        Game game = Game.shownBy(activity);
        Surface first = ReflectionHelpers.newInstance(Surface.class);
        game.drawOn(first, 1, 2, Map.of());
        PretendRust.heard.clear();
        game.drawOn(ReflectionHelpers.newInstance(Surface.class), 1, 2, Map.of());
        game.stopDrawingOn(first);
        List<String> expected = List.of(
            "{\"drawable\":false}", "wait", "destroyed", "wait", "{\"viewport\":{}}", "created", "changed", "{\"drawable\":true}");
        assertEquals(expected, PretendRust.heard);
    }

    @Test
    public void theViewportHasTheSurfacesSizeAndTheSafeAreaInDp() throws Exception {
        view.surfaceChanged(view.getHolder(), 0, 720, 1280);
        PretendRust.heard.clear();
        // As in a rotation, where the surface follows the view.
        view.layout(0, 0, 1280, 720);
        view.dispatchApplyWindowInsets(new WindowInsets.Builder()
            .setInsets(WindowInsets.Type.systemBars(), Insets.of(0, 48, 0, 48))
            .setInsets(WindowInsets.Type.displayCutout(), Insets.of(0, 80, 0, 0))
            .build());
        assertEquals(List.of("{viewport={density=2, height=640, insets=[40,0,24,0], width=360}}"), reports("viewport"));
    }

    @Test
    public void theAreasThatTheGameClaimsAreKeptFromTheBackGestureByTheNextActivityToo() throws Exception {
        request("claim_touches");
        launch(new Intent(Intent.ACTION_MAIN), null);
        assertEquals(List.of(new Rect(0, 800, 81, 884)), view.getSystemGestureExclusionRects());
    }

    @Test
    public void aPageOpensInTheBrowser() throws Exception {
        request("browse");
        Intent opened = shadowOf(activity).getNextStartedActivity();
        assertTrue(opened.toString(), opened.filterEquals(browse("https://alkkagi.example/privacy")));
        assertFalse(opensTheApp(opened));
    }

    @Test
    public void eachFingerHasItsOwnPhaseAndACancelIsNoRelease() throws Exception {
        int second = 1 << MotionEvent.ACTION_POINTER_INDEX_SHIFT;
        touch(MotionEvent.ACTION_DOWN, 1);
        touch(MotionEvent.ACTION_POINTER_DOWN | second, 2);
        touch(MotionEvent.ACTION_MOVE, 2);
        touch(MotionEvent.ACTION_POINTER_UP | second, 2);
        touch(MotionEvent.ACTION_CANCEL, 1);
        assertEquals(samples().stream().filter(sample -> sample.contains("touch")).toList(), reports("touch"));
    }

    @Test
    public void keysAndGamepadsAreReportedAndTheVolumeKeysAreLeftAlone() throws Exception {
        PretendRust.heard.clear();
        for (int code : new int[] {KeyEvent.KEYCODE_BUTTON_A, KeyEvent.KEYCODE_E, KeyEvent.KEYCODE_DEL}) {
            assertTrue(view.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, code)));
        }
        assertEquals(samples().subList(6, 10), reports("event"));
        assertFalse(view.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_VOLUME_UP)));
        assertEquals(AudioManager.STREAM_MUSIC, activity.getVolumeControlStream());

        MotionEvent.PointerCoords axes = place(0.5f, -1);
        axes.setAxisValue(MotionEvent.AXIS_HAT_X, -1);
        view.onGenericMotionEvent(motion(MotionEvent.ACTION_MOVE, InputDevice.SOURCE_JOYSTICK, axes));
        assertEquals(1, reports("pad").size());
    }

    @Test
    @SuppressWarnings("deprecation")
    public void backIsTheGamesWhileItHasAWayBackAndTheScreenIsAwakeInAGame() throws Exception {
        activity.onBackPressed();
        assertEquals(List.of(), reports("back"));
        request("situation");
        // The next activity is told too.
        launch(new Intent(Intent.ACTION_MAIN), null);
        assertTrue((activity.getWindow().getAttributes().flags & WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON) != 0);
        activity.onBackPressed();
        assertEquals(List.of("{event=back}"), reports("back"));
        assertFalse(activity.isFinishing());
    }

    @Test
    @Config(sdk = 34)
    public void predictiveBackReachesTheGameToo() throws Exception {
        // As Android 16 does for every app that targets it.
        activity.getApplicationInfo().setEnableOnBackInvokedCallback(true);
        launch(new Intent(Intent.ACTION_MAIN), null);
        request("situation");
        OnBackInvokedCallback callback = ((WindowOnBackInvokedDispatcher) view.findOnBackInvokedDispatcher()).getTopCallback();
        assertEquals(ReflectionHelpers.<Object>getField(activity, "backCallback"), callback);
        callback.onBackInvoked();
        assertEquals(List.of("{event=back}"), reports("back"));
    }

    @Test
    @SuppressWarnings("deprecation")
    public void sharingCopyingPastingAndEditingUseTheSystem() throws Exception {
        request("share");
        Intent send = shadowOf(activity).getNextStartedActivity().getParcelableExtra(Intent.EXTRA_INTENT);
        assertEquals(List.of(Intent.ACTION_SEND, "text/plain", LINK), List.of(send.getAction(), send.getType(), send.getStringExtra(Intent.EXTRA_TEXT)));
        request("copy");
        request("paste");
        assertEquals(List.of(event("pasted", LINK)), reports("pasted"));
        request("edit");
        ShadowAlertDialog.getLatestAlertDialog().getButton(AlertDialog.BUTTON_POSITIVE).performClick();
        ShadowLooper.idleMainLooper();
        assertEquals(List.of(event("answered", "https://alkkagi.example")), reports("answered"));
    }

    @Test
    public void aShareIsReportedOnlyOnceAnAppIsChosen() throws Exception {
        request("share");
        controller.pause().resume();
        assertEquals(List.of(), reports("shared"));
        Device.chooseApp(shadowOf(activity).getNextStartedActivity());
        assertEquals(List.of("{event=shared}"), reports("shared"));

        shadowOf(activity.getApplication()).checkActivities(true);
        request("share");
        assertEquals(List.of("{event=share_failed}"), reports("share_failed"));
    }

    @Test
    public void aSoundPlaysWhateverTheRingerDoesAndATickIsFelt() throws Exception {
        request("add_sound");
        activity.getSystemService(AudioManager.class).setRingerMode(AudioManager.RINGER_MODE_SILENT);
        request("play_sound");
        SoundPool pool = ReflectionHelpers.getField(ReflectionHelpers.<Effects>getField(Game.shownBy(activity), "effects"), "pool");
        assertEquals(List.of(new ShadowSoundPool.Playback(1, 0.25f, 0.5f, 1, 0, 1)), shadowOf(pool).getPathPlaybacks("CACHE/sound-0.wav"));
        send("tick");
        assertTrue(shadowOf(activity.getSystemService(Vibrator.class)).isVibrating());
    }

    @Test
    @Config(sdk = 34)
    public void aTickIsNotTakenForTouchFeedback() throws Exception {
        send("tick");
        Object attributes = shadowOf(activity.getSystemService(Vibrator.class)).getVibrationAttributesFromLastVibration();
        assertEquals(VibrationAttributes.USAGE_MEDIA, ((VibrationAttributes) attributes).getUsage());
    }

    private void launch(Intent intent, Bundle saved) {
        controller = Robolectric.buildActivity(MainActivity.class, intent).create(saved).start().resume().visible();
        activity = controller.get();
        view = ReflectionHelpers.getField(activity, "view");
    }

    private static Intent browse(String link) {
        return new Intent(Intent.ACTION_VIEW, Uri.parse(link)).addCategory(Intent.CATEGORY_BROWSABLE);
    }

    private boolean opensTheApp(Intent intent) {
        return intent.resolveActivity(activity.getPackageManager()) != null;
    }

    private static void request(String method) throws Exception {
        send(method);
        ShadowLooper.idleMainLooper();
    }

    /** Sends the sample of that request, which Rust's tests show to be what the game sends. */
    private static void send(String method) throws Exception {
        List<String> lines = Files.readAllLines(SAMPLES.resolve("requests.jsonl"));
        PretendRust.requests.put(lines.stream().filter(line -> line.contains('"' + method + '"')).findFirst().orElseThrow());
        PretendRust.idle.acquire();
    }

    private static List<String> samples() throws Exception {
        return Files.readAllLines(SAMPLES.resolve("reports.jsonl")).stream().map(ActivityTest::ordered).toList();
    }

    /** Takes the reports so far with that word. Each must be a sample, which Rust's tests show to be understood. */
    private static List<String> reports(String word) throws Exception {
        List<String> taken = PretendRust.heard.stream().filter(json -> json.contains('"' + word + '"')).map(ActivityTest::ordered).toList();
        PretendRust.heard.clear();
        assertTrue(taken.toString(), samples().containsAll(taken));
        return taken;
    }

    private static String event(String kind, String text) {
        return "{event={" + kind + "=" + text + "}}";
    }

    private static String ordered(String json) {
        try {
            return sorted(new JSONObject(json)).toString();
        } catch (JSONException error) {
            throw new AssertionError(json, error);
        }
    }

    private static Object sorted(Object value) {
        if (!(value instanceof JSONObject object)) return value;
        Map<String, Object> fields = new TreeMap<>();
        object.keys().forEachRemaining(key -> fields.put(key, sorted(object.opt(key))));
        return fields;
    }

    private void touch(int action, int fingers) {
        MotionEvent.PointerCoords[] places = IntStream.range(0, fingers).mapToObj(finger -> place(100 + 200 * finger, 200 + 200 * finger))
            .toArray(MotionEvent.PointerCoords[]::new);
        assertTrue(view.dispatchTouchEvent(motion(action, InputDevice.SOURCE_TOUCHSCREEN, places)));
    }

    private static MotionEvent.PointerCoords place(float x, float y) {
        MotionEvent.PointerCoords place = new MotionEvent.PointerCoords();
        place.x = x;
        place.y = y;
        return place;
    }

    private static MotionEvent motion(int action, int source, MotionEvent.PointerCoords... places) {
        MotionEvent.PointerProperties[] pointers = new MotionEvent.PointerProperties[places.length];
        for (int index = 0; index < places.length; index++) {
            pointers[index] = new MotionEvent.PointerProperties();
            pointers[index].id = 7 + 2 * index;
        }
        return MotionEvent.obtain(0, 1500, action, places.length, pointers, places, 0, 0, 1, 1, 0, 0, source, 0);
    }
}
