package app.alkkagi;

import android.graphics.Rect;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityNodeProvider;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;

/** The game's mirror as the virtual children of its view, for TalkBack. */
final class Mirror extends AccessibilityNodeProvider {
    private static final int NONE = Integer.MIN_VALUE;
    /** The share of the window that one scroll moves by. */
    private static final double PAGE = 0.7;
    private static final Map<String, String> PRESSABLE = Map.of(
        "button", "android.widget.Button", "radio", "android.widget.RadioButton", "switch", "android.widget.Switch");

    private final GameView view;
    private final Game game;
    private final AccessibilityManager manager;
    /** By virtual id, in reading order. Each is a {@code platform::Node}. */
    private Map<Integer, JSONObject> nodes = Map.of();
    private int idsGiven;
    private int focused = NONE;
    private int hovered = NONE;
    private boolean isScrolling;

    Mirror(GameView view, Game game) {
        this.view = view;
        this.game = game;
        manager = view.getContext().getSystemService(AccessibilityManager.class);
    }

    /** A node keeps its virtual id for as long as it stays, so that TalkBack keeps its place. */
    void show(JSONArray list) {
        Map<Integer, JSONObject> old = nodes;
        Map<String, Integer> ids = new HashMap<>();
        old.forEach((id, node) -> ids.put(node.optString("id"), id));
        nodes = new LinkedHashMap<>();
        for (int index = 0; index < list.length(); index++) {
            JSONObject node = list.optJSONObject(index);
            if (node.optString("label").isEmpty()) continue;
            nodes.put(ids.computeIfAbsent(node.optString("id"), name -> ++idsGiven), node);
        }
        if (!nodes.containsKey(focused)) focused = NONE;
        tell(HOST_VIEW_ID, AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED);
        // TalkBack waits for this before it moves on to what has come into sight.
        if (isScrolling) tell(HOST_VIEW_ID, AccessibilityEvent.TYPE_VIEW_SCROLLED);
        isScrolling = false;
        nodes.forEach((id, node) -> {
            boolean isSame = old.containsKey(id) && old.get(id).optString("label").equals(node.optString("label"));
            if (isLive(node) && !isSame) tell(id, AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED);
        });
    }

    /** A finger that explores the screen finds a button, or else the last thing under it. */
    boolean explore(MotionEvent event) {
        if (!manager.isTouchExplorationEnabled()) return false;
        int under = NONE;
        for (Map.Entry<Integer, JSONObject> entry : nodes.entrySet()) {
            boolean isThere = bounds(entry.getValue()).contains((int) event.getX(), (int) event.getY());
            if (isThere && (under == NONE || !isPressable(nodes.get(under)))) under = entry.getKey();
        }
        if (event.getActionMasked() == MotionEvent.ACTION_HOVER_EXIT) under = NONE;
        if (under != hovered) {
            tell(under, AccessibilityEvent.TYPE_VIEW_HOVER_ENTER);
            tell(hovered, AccessibilityEvent.TYPE_VIEW_HOVER_EXIT);
            hovered = under;
        }
        return true;
    }

    @Override
    public AccessibilityNodeInfo createAccessibilityNodeInfo(int id) {
        if (id == HOST_VIEW_ID) {
            AccessibilityNodeInfo host = new AccessibilityNodeInfo(view);
            view.onInitializeAccessibilityNodeInfo(host);
            for (int child : nodes.keySet()) host.addChild(view, child);
            // TalkBack skips what is off the screen, and scrolls to it with these.
            if (goesOn(1)) host.addAction(AccessibilityAction.ACTION_SCROLL_FORWARD);
            if (goesOn(-1)) host.addAction(AccessibilityAction.ACTION_SCROLL_BACKWARD);
            host.setScrollable(goesOn(1) || goesOn(-1));
            if (host.isScrollable()) host.setClassName("android.widget.ScrollView");
            return host;
        }
        JSONObject node = nodes.get(id);
        if (node == null) return null;
        AccessibilityNodeInfo info = new AccessibilityNodeInfo(view, id);
        info.setParent(view);
        info.setPackageName(view.getContext().getPackageName());
        info.setClassName(PRESSABLE.getOrDefault(node.optString("role"), "android.widget.TextView"));
        info.setText(node.optString("label"));
        info.setHeading(node.optString("role").equals("heading"));
        info.setLiveRegion(isLive(node) ? View.ACCESSIBILITY_LIVE_REGION_POLITE : View.ACCESSIBILITY_LIVE_REGION_NONE);
        info.setCheckable(!node.isNull("checked"));
        check(info, node.optBoolean("checked"));
        info.setEnabled(!node.optBoolean("disabled"));
        info.setVisibleToUser(true);
        info.setScreenReaderFocusable(true);
        info.setAccessibilityFocused(id == focused);
        info.addAction(id == focused ? AccessibilityAction.ACTION_CLEAR_ACCESSIBILITY_FOCUS : AccessibilityAction.ACTION_ACCESSIBILITY_FOCUS);
        info.setClickable(isPressable(node));
        if (isPressable(node)) info.addAction(AccessibilityAction.ACTION_CLICK);
        int[] corner = new int[2];
        view.getLocationOnScreen(corner);
        Rect bounds = bounds(node);
        bounds.offset(corner[0], corner[1]);
        info.setBoundsInScreen(bounds);
        return info;
    }

    @Override
    public boolean performAction(int id, int action, Bundle arguments) {
        if (id == HOST_VIEW_ID) {
            return switch (action) {
                case AccessibilityNodeInfo.ACTION_SCROLL_FORWARD -> scroll(1);
                case AccessibilityNodeInfo.ACTION_SCROLL_BACKWARD -> scroll(-1);
                default -> view.performAccessibilityAction(action, arguments);
            };
        }
        JSONObject node = nodes.get(id);
        if (node == null) return false;
        switch (action) {
            case AccessibilityNodeInfo.ACTION_CLICK -> game.event("activate", node.optString("id"));
            case AccessibilityNodeInfo.ACTION_ACCESSIBILITY_FOCUS -> {
                focused = id;
                // The game scrolls to it.
                if (isPressable(node)) game.event("focus", node.optString("id"));
                tell(id, AccessibilityEvent.TYPE_VIEW_ACCESSIBILITY_FOCUSED);
            }
            case AccessibilityNodeInfo.ACTION_CLEAR_ACCESSIBILITY_FOCUS -> {
                if (focused == id) focused = NONE;
                tell(id, AccessibilityEvent.TYPE_VIEW_ACCESSIBILITY_FOCUS_CLEARED);
            }
            default -> {
                return false;
            }
        }
        view.invalidate();
        return true;
    }

    /** Whether anything lies beyond the bottom of the window, for 1, or beyond its top, for -1. */
    private boolean goesOn(int direction) {
        return nodes.values().stream().map(this::bounds).anyMatch(it -> direction > 0 ? it.bottom > view.getHeight() + 1 : it.top < -1);
    }

    private boolean scroll(int direction) {
        isScrolling = goesOn(direction);
        double height = view.getHeight() / view.getResources().getDisplayMetrics().density;
        if (isScrolling) game.event("wheel", Math.round(direction * PAGE * height));
        return isScrolling;
    }

    /** Its replacement came only with Android 16. */
    @SuppressWarnings("deprecation")
    private static void check(AccessibilityNodeInfo info, boolean isChecked) {
        info.setChecked(isChecked);
    }

    private void tell(int id, int type) {
        if (id == NONE || !manager.isEnabled() || view.getParent() == null) return;
        AccessibilityEvent event = new AccessibilityEvent(type);
        event.setPackageName(view.getContext().getPackageName());
        event.setSource(view, id);
        if (nodes.containsKey(id)) event.getText().add(nodes.get(id).optString("label"));
        if (type == AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED) {
            event.setContentChangeTypes(
                id == HOST_VIEW_ID ? AccessibilityEvent.CONTENT_CHANGE_TYPE_SUBTREE : AccessibilityEvent.CONTENT_CHANGE_TYPE_TEXT);
        }
        view.getParent().requestSendAccessibilityEvent(view, event);
    }

    private Rect bounds(JSONObject node) {
        return view.pixels(node.optJSONArray("rect"));
    }

    private static boolean isPressable(JSONObject node) {
        return PRESSABLE.containsKey(node.optString("role"));
    }

    /** A heading is read as it comes too, since it names a new screen or card. */
    private static boolean isLive(JSONObject node) {
        return node.optString("role").equals("status") || node.optString("role").equals("heading");
    }
}
