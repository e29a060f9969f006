package app.alkkagi;

import android.content.Context;
import android.media.AudioAttributes;
import android.media.SoundPool;
import android.os.Build;
import android.os.VibrationAttributes;
import android.os.VibrationEffect;
import android.os.Vibrator;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONObject;

/** Sound and haptics. They need no activity, and do not wait for the main thread. */
final class Effects {
    private final Vibrator vibrator;
    private final SoundPool pool;
    private final List<Integer> sounds = new ArrayList<>();

    Effects(Context context) {
        vibrator = context.getSystemService(Vibrator.class);
        AudioAttributes game = new AudioAttributes.Builder().setUsage(AudioAttributes.USAGE_GAME).build();
        pool = new SoundPool.Builder().setMaxStreams(8).setAudioAttributes(game).build();
    }

    /** Returns false for a request that is not for this. */
    boolean carryOut(JSONObject request) {
        switch (request.optString("method")) {
            case "add_sound" -> sounds.add(pool.load(request.optString("path"), 1));
            case "play_sound" -> play(sounds.get(request.optInt("number")), request.optDouble("volume"), request.optDouble("pan"));
            case "tick" -> tick(request.optDouble("strength"));
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Only the media volume decides what is heard: Do Not Disturb would pass for a silenced ringer. */
    private void play(int sound, double volume, double pan) {
        float left = (float) (volume * Math.min(1, 1 - pan));
        float right = (float) (volume * Math.min(1, 1 + pan));
        pool.play(sound, left, right, 1, 0, 1);
    }

    private void tick(double strength) {
        VibrationEffect effect = VibrationEffect.createPredefined(strength < 0.5 ? VibrationEffect.EFFECT_TICK : VibrationEffect.EFFECT_CLICK);
        // With no usage, so short an effect counts as touch feedback, which many people turn off.
        if (Build.VERSION.SDK_INT >= 33) vibrator.vibrate(effect, VibrationAttributes.createForUsage(VibrationAttributes.USAGE_MEDIA));
        else vibrator.vibrate(effect);
    }
}
