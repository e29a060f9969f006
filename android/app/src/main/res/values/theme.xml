<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="table">#1a1512</color>

    <style name="Alkkagi" parent="android:Theme.DeviceDefault.NoActionBar">
        <item name="android:colorAccent">#f0c674</item>
        <item name="android:windowBackground">@drawable/launch</item>
        <item name="android:colorBackground">@color/table</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:navigationBarColor">@android:color/transparent</item>
    </style>
</resources>
