package app.alkkagi;

import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentSender;

/** Hears from the share sheet that the player has chosen an app. A sheet that is closed says nothing. */
public final class ShareReceiver extends BroadcastReceiver {
    /** Android makes it. */
    public ShareReceiver() {}

    static IntentSender callback(Context context) {
        Intent chosen = new Intent(context, ShareReceiver.class);
        return PendingIntent.getBroadcast(context, 0, chosen, PendingIntent.FLAG_IMMUTABLE).getIntentSender();
    }

    @Override
    public void onReceive(Context context, Intent intent) {
        Game.ifRunning().ifPresent(game -> game.event("shared"));
    }
}
