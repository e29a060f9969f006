// Floorboards under a lamp. detail.xy: half the screen. It covers every pixel, so it is kept short.
void main() {
    vec2 place = local / min(detail.x, detail.y);
    vec2 from_lamp = local / detail.xy - vec2(-0.15, -0.1);
    float light = 1.0 / (1.0 + 0.75 * dot(from_lamp, from_lamp));

    float across = place.x * 2.3 + 0.35;
    float tone = fract(floor(across) * 0.618);
    float along = place.y * 0.3 + tone;
    float grain = sin(across * 47.0 + 2.5 * sin(along * 9.0 + across * 5.0));
    vec2 from_joint = (0.5 - abs(fract(vec2(across, along)) - 0.5)) * vec2(1.0, 7.7);
    float wood = (0.88 + 0.2 * tone + 0.045 * grain) * mix(0.55, 1.0, smoothstep(0.0, 0.02, min(from_joint.x, from_joint.y)));

    // Noise hides the gradient's bands.
    float noise = fract(52.9829 * fract(dot(local + detail.xy, vec2(0.06711, 0.00584)))) - 0.5;
    gl_FragColor = vec4(mix(vec3(0.02, 0.028, 0.035), vec3(0.27, 0.2, 0.14), light) * wood + noise * 0.008, 1.0);
}
