#version 100
// Heads every fragment shader. Lengths are pixels, and y runs down the screen.
precision highp float;

// From the screen's bottom left. The built-in coordinate is only mediump, which on a phone cannot count its pixels.
varying vec2 pixel;
varying vec2 local; // from the shape's centre
varying vec4 colour;
varying vec4 detail;
varying float extra;
uniform sampler2D Texture;

// How far outside a rounded box a point is.
float box(vec2 point, vec2 half_size, float radius) {
    radius = min(radius, min(half_size.x, half_size.y));
    vec2 beyond = abs(point) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The share of a pixel that lies inside an edge.
float cover(float outside) {
    return clamp(0.5 - outside, 0.0, 1.0);
}
