// Rounded boxes, wedges, sectors and glyphs. detail: half the size, the radius and the blur.
// extra: a box's stroke, or -1 for a glyph, -2 for a wedge and -3 or less for a sector.
void main() {
    float inside;
    vec3 ink = colour.rgb;
    if (extra < -2.5) {
        // detail: the two radii, half the angle, and how far back the ring's centre is.
        vec2 spoke = vec2(local.x + detail.w, abs(local.y));
        float radius = length(spoke);
        float beside = detail.z > 3.14 ? -1.0 : (atan(spoke.y, spoke.x) - detail.z) * radius;
        inside = cover(radius - detail.y) * cover(detail.x - radius) * cover(beside);

        // Below -3 is the hatch's number, and then sixteenths for the pixels in a dp. It is fixed to
        // the screen, so that it runs on from one sector to the next.
        float hatch = floor(-extra) - 3.0;
        float pitch = 9.0 * 16.0 * fract(-extra);
        vec2 slant = vec2(pixel.x + pixel.y, pixel.x - pixel.y);
        vec2 off = abs(fract(slant / pitch) - 0.5) * pitch * 0.707;
        if (hatch > 2.5) {
            inside *= cover(min(off.x, off.y) - 0.06 * pitch);
        } else if (hatch > 1.5) {
            inside *= cover(off.x - 0.21 * pitch);
        } else if (hatch > 0.5) {
            ink *= 1.0 - 0.85 * cover(length(off) - 0.16 * pitch);
        }
    } else if (extra < -1.5) {
        vec2 flank = normalize(vec2(detail.y, 2.0 * detail.x));
        inside = cover(max(dot(vec2(local.x - detail.x, abs(local.y)), flank), -detail.x - local.x));
    } else if (extra < -0.5) {
        inside = texture2D(Texture, local).a;
    } else {
        float outside = box(local, detail.xy, detail.z);
        if (detail.w > 0.0) {
            inside = 1.0 - smoothstep(-detail.w, detail.w, outside);
        } else {
            // Less the hole, or the far edge of a thin line, so that hairlines keep their weight.
            float thickness = extra > 0.0 ? extra : 2.0 * min(detail.x, detail.y);
            inside = cover(outside) - cover(outside + thickness);
        }
    }
    gl_FragColor = vec4(ink, colour.a * inside);
}
