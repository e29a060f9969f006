package app.alkkagi;

import android.animation.ValueAnimator;
import android.app.Activity;
import android.app.AlertDialog;
import android.content.ActivityNotFoundException;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.ComponentName;
import android.content.Intent;
import android.content.res.Configuration;
import android.media.AudioManager;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.text.InputType;
import android.view.WindowManager;
import android.widget.EditText;
import android.window.OnBackInvokedCallback;
import android.window.OnBackInvokedDispatcher;
import java.io.FileDescriptor;
import java.io.PrintWriter;
import java.util.Map;
import org.json.JSONObject;

/** The life cycle, links, the way back, and the system's sheets and dialogs. */
public final class MainActivity extends Activity {
    private Game game;
    private GameView view;
    private boolean hasWayBack;
    /** Made only where Android has its type. */
    private Object backCallback;

    /** Android makes it. */
    public MainActivity() {}

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        getWindow().setDecorFitsSystemWindows(false);
        getWindow().getAttributes().layoutInDisplayCutoutMode = WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS;
        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        game = Game.shownBy(this);
        view = new GameView(this, game);
        setContentView(view);
        view.requestFocus();
        game.repeatStandingRequests();
        // A restored activity is handed its first intent again, and that invite has been answered.
        if (saved == null) open(getIntent());
    }

    @Override
    protected void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        open(intent);
    }

    @Override
    protected void onStart() {
        super.onStart();
        reportPreferences();
        game.event("shown");
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        reportPreferences();
    }

    @Override
    public void onWindowFocusChanged(boolean focused) {
        super.onWindowFocusChanged(focused);
        if (!focused) game.event("interrupted");
    }

    @Override
    protected void onPause() {
        super.onPause();
        game.event("covered");
    }

    @Override
    protected void onStop() {
        super.onStop();
        if (game.isShownBy(this)) game.event("hidden");
    }

    @Override
    protected void onDestroy() {
        super.onDestroy();
        game.forget(this);
    }

    /** Until Android 16, which calls only the callback. */
    @Override
    @SuppressWarnings("deprecation")
    public void onBackPressed() {
        if (hasWayBack) game.event("back");
        else super.onBackPressed();
    }

    /** For {@code adb shell dumpsys activity app.alkkagi}, since no tool can see inside the surface. */
    @Override
    public void dump(String prefix, FileDescriptor descriptor, PrintWriter writer, String[] arguments) {
        writer.println(game.describeScreen());
    }

    void carryOut(JSONObject request) {
        switch (request.optString("method")) {
            case "share" -> share(request.optString("text"));
            case "browse" -> browse(request.optString("url"));
            case "copy" -> clipboard().setPrimaryClip(ClipData.newPlainText("Alkkagi", request.optString("text")));
            case "paste" -> game.event("pasted", clipboardText());
            case "edit" -> edit(request, InputType.TYPE_TEXT_VARIATION_URI);
            case "edit_words" -> edit(request, InputType.TYPE_TEXT_VARIATION_PERSON_NAME);
            case "mirror" -> view.mirror.show(request.optJSONArray("nodes"));
            case "claim_touches" -> view.claimTouches(request.optJSONArray("areas"));
            case "situation" -> {
                int awake = WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON;
                getWindow().setFlags(request.optBoolean("in_game") ? awake : 0, awake);
                offerWayBack(request.optBoolean("has_way_back"));
            }
            default -> {}
        }
    }

    private void open(Intent intent) {
        if ((intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0) return;
        boolean shared = Intent.ACTION_SEND.equals(intent.getAction());
        CharSequence text = shared ? intent.getCharSequenceExtra(Intent.EXTRA_TEXT) : intent.getDataString();
        if (text != null) game.event("link", text.toString());
        else if (shared) game.event("link", "");
    }

    private void reportPreferences() {
        String language = getResources().getConfiguration().getLocales().get(0).toLanguageTag();
        game.report("preferences", Map.of("language", language, "reduced_motion", !ValueAnimator.areAnimatorsEnabled()));
        game.report("text_scale", getResources().getConfiguration().fontScale);
    }

    /** With no callback, the system shows its own animation of leaving the app. */
    private void offerWayBack(boolean offered) {
        if (hasWayBack == offered) return;
        hasWayBack = offered;
        if (Build.VERSION.SDK_INT < Build.VERSION_CODES.TIRAMISU) return;
        if (backCallback == null) backCallback = (OnBackInvokedCallback) () -> game.event("back");
        OnBackInvokedCallback callback = (OnBackInvokedCallback) backCallback;
        OnBackInvokedDispatcher dispatcher = getOnBackInvokedDispatcher();
        if (offered) dispatcher.registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, callback);
        else dispatcher.unregisterOnBackInvokedCallback(callback);
    }

    private void share(String text) {
        Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, text);
        // Alkkagi takes shared text, and would otherwise be offered its own invite.
        ComponentName[] ourselves = {getComponentName()};
        Intent sheet = Intent.createChooser(send, null, ShareReceiver.callback(this));
        try {
            startActivity(sheet.putExtra(Intent.EXTRA_EXCLUDE_COMPONENTS, ourselves));
        } catch (ActivityNotFoundException noSheet) {
            game.event("share_failed");
        }
    }

    private void browse(String url) {
        try {
            startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse(url)).addCategory(Intent.CATEGORY_BROWSABLE));
        } catch (ActivityNotFoundException noBrowser) {
            share(url);
        }
    }

    private void edit(JSONObject prompt, int variation) {
        EditText field = new EditText(this);
        field.setInputType(InputType.TYPE_CLASS_TEXT | variation);
        field.append(prompt.optString("text"));
        AlertDialog dialog = new AlertDialog.Builder(this)
            .setTitle(prompt.optString("title"))
            .setView(field)
            .setPositiveButton(prompt.optString("accept"), (source, button) -> game.event("answered", field.getText().toString()))
            .setNegativeButton(prompt.optString("cancel"), null)
            .create();
        dialog.getWindow().setSoftInputMode(WindowManager.LayoutParams.SOFT_INPUT_STATE_VISIBLE);
        dialog.show();
        field.requestFocus();
    }

    private String clipboardText() {
        ClipData clip = clipboard().getPrimaryClip();
        return clip == null || clip.getItemCount() == 0 ? "" : clip.getItemAt(0).coerceToText(this).toString();
    }

    private ClipboardManager clipboard() {
        return getSystemService(ClipboardManager.class);
    }
}
