mod gestures;
mod keys;
mod thumb;
