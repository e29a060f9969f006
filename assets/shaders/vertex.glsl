#version 100
attribute vec2 in_clip;
attribute vec2 in_pixel;
attribute vec2 in_local;
attribute vec4 in_colour;
attribute vec4 in_detail;
attribute float in_extra;

varying highp vec2 pixel;
varying highp vec2 local;
varying highp vec4 colour;
varying highp vec4 detail;
varying highp float extra;

void main() {
    gl_Position = vec4(in_clip, 0.0, 1.0);
    pixel = in_pixel;
    local = in_local;
    colour = in_colour / 255.0;
    detail = in_detail;
    extra = in_extra;
}
