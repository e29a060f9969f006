// A dark cloth under a lamp. detail.xy: half the screen.
void main() {
    vec2 from_lamp = local / detail.xy - vec2(-0.1, -0.15);
    float light = 1.0 / (1.0 + 1.1 * dot(from_lamp, from_lamp));
    // A faint weave, which also hides the gradient's bands.
    float weave = fract(52.9829 * fract(dot(local + detail.xy, vec2(0.06711, 0.00584)))) - 0.5;
    gl_FragColor = vec4(mix(vec3(0.025, 0.035, 0.04), vec3(0.135, 0.18, 0.18), light) + weave * 0.008, 1.0);
}
