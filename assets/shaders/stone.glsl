// A stone, a marble or a janggi piece. detail: the radius, a seed and the tilt.
// extra: 0 slate, 1 shell, 2 red glass, 3 blue glass, 4 Cho's wood, 5 Han's wood,
// and from 6 the finishes.
const vec3 LAMP = vec3(-0.42, -0.56, 0.714);
const vec3 HALFWAY = vec3(-0.227, -0.303, 0.926);
// The board throws warm light back onto the underside.
const vec3 BOUNCE = vec3(0.85, 0.6, 0.3);

float gleam(vec3 normal, float tightness) {
    return pow(max(dot(normal, HALFWAY), 0.0), tightness);
}

float underside(vec2 point) {
    return smoothstep(0.6, 1.0, length(point)) * max(dot(point, vec2(0.55, 0.83)), 0.0);
}

vec3 slate(vec2 point, vec3 normal) {
    vec3 body = vec3(0.085, 0.09, 0.105) * (0.35 + 1.0 * max(dot(normal, LAMP), 0.0));
    vec3 sheen = vec3(0.8, 0.86, 0.95) * (0.2 * gleam(normal, 12.0) + 0.34 * gleam(normal, 70.0));
    return body + sheen + 0.13 * BOUNCE * underside(point);
}

vec3 shell(vec2 point, vec3 normal, vec2 turned) {
    float growth = sin(length(turned - vec2(2.6, 0.0)) * 26.0 + 1.5 * sin(turned.x * 4.0));
    vec3 body = mix(vec3(0.62, 0.6, 0.58), vec3(0.975, 0.965, 0.935), smoothstep(-0.15, 0.95, dot(normal, LAMP)));
    return body * (1.0 + 0.011 * growth) + 0.1 * gleam(normal, 50.0) + 0.1 * BOUNCE * underside(point);
}

vec3 glass(vec2 point, vec3 normal, vec3 deep, vec3 bright, float marking) {
    // Light comes through and gathers on the far side.
    float glow = 1.0 - smoothstep(0.0, 1.25, length(point - vec2(0.28, 0.38)));
    vec3 body = mix(mix(deep, bright, glow), vec3(1.0, 0.96, 0.9), marking * (0.45 + 0.45 * glow));
    body *= 1.0 - 0.45 * smoothstep(0.72, 1.0, length(point));
    return body + 0.16 * gleam(normal, 10.0) + 0.9 * smoothstep(0.35, 0.75, gleam(normal, 90.0));
}

// A smooth swirl, from -1 to 1, that differs from stone to stone.
float swirl(vec2 point) {
    point += detail.y + 0.7 * sin(point.yx * 1.9 + detail.y * 1.3);
    return 0.5 * (sin(point.x * 1.7) + sin(point.y * 2.1 + 1.0));
}

// The shape's own colour: 6 glazed, 7 speckled, 8 grained, 9 clouded, 10 veined, 11 crackled, 12 pearly.
vec3 finish(vec2 point, vec3 normal, vec2 turned) {
    vec3 body = colour.rgb;
    // Markings are lighter on a dark stone, and darker on a light one.
    vec3 marking = body.g < 0.5 ? 1.5 * body + 0.16 : body * body * 0.72;
    float gloss = 1.0;
    if (extra > 11.5) {
        body += (body.g < 0.5 ? 0.1 : 0.06) * cos(5.0 * swirl(turned * 1.3) + vec3(0.0, 2.1, 4.2));
    } else if (extra > 10.5) {
        float crack = min(abs(swirl(turned * 2.4)), abs(swirl(turned.yx * 2.9 + 4.0)));
        body = mix(marking, body, 0.4 + 0.6 * smoothstep(0.0, 0.12, crack));
    } else if (extra > 9.5) {
        body = mix(marking, body, smoothstep(-0.03, 0.14, abs(swirl(turned * 1.2))));
    } else if (extra > 8.5) {
        body = mix(body, marking, 0.3 + 0.3 * swirl(turned * 1.6));
    } else if (extra > 7.5) {
        body = mix(body, marking, 0.22 + 0.22 * sin(turned.x * 13.0 + 2.5 * swirl(turned)));
        gloss = 0.35;
    } else if (extra > 6.5) {
        body = mix(body, marking, 0.8 * smoothstep(0.45, 0.85, swirl(turned * 8.0)));
        gloss = 0.25;
    }
    body *= mix(0.6, 1.03, smoothstep(-0.15, 0.95, dot(normal, LAMP)));
    float sheen = 0.1 * gleam(normal, 12.0) + 0.5 * gleam(normal, 90.0);
    return body + gloss * sheen + 0.11 * BOUNCE * underside(point);
}

// How far out a point is, where 1 is on a regular octagon just inside the piece's disc.
float octagon(vec2 point) {
    point = abs(point);
    return max(max(point.x, point.y), 0.7071 * (point.x + point.y)) / 0.96;
}

// Cho has a fine green line and Han a broad red rim, so that the sides differ by more than colour.
// Seed 20 is an emblem, which has paint in place of its character.
vec3 piece(vec2 point, float pixel) {
    vec2 size = abs(point);
    vec2 facet = max(size.x, size.y) < 0.7071 * (size.x + size.y) ? vec2(0.7071) : step(size.yx, size);
    float outward = octagon(point);
    float bevel = smoothstep(0.84 - pixel, 0.84 + pixel, outward);
    float grain = sin(point.x * 21.0 + 2.5 * sin(point.y * 2.3 + detail.y * 1.7) + detail.y * 2.4);
    vec3 body = vec3(0.99, 0.92, 0.76) * (1.0 + 0.018 * grain - 0.04 * dot(point, vec2(0.6, 0.8)));
    float emblem = step(19.5, detail.y) * (1.0 - smoothstep(0.5 - pixel, 0.5 + pixel, outward));
    if (extra < 4.5) {
        float line = 1.0 - smoothstep(0.03 - pixel, 0.03 + pixel, abs(outward - 0.8));
        body = mix(body, vec3(0.04, 0.4, 0.26), max(0.85 * line, emblem));
    } else {
        body = mix(body, vec3(0.7, 0.11, 0.08), max(smoothstep(0.8 - pixel, 0.8 + pixel, outward), emblem));
    }
    return body * (1.0 + bevel * (0.3 * dot(facet * sign(point), vec2(-0.6, -0.8)) - 0.17));
}

void main() {
    // A Go stone is a lens, and looks narrower as it tips. A marble looks the same from any side.
    bool lens = extra < 1.5 || extra > 3.5;
    vec2 tilt = lens ? detail.zw : vec2(0.0);
    float tipped = dot(tilt, tilt);
    vec2 point = local / detail.x;
    point += tilt * dot(point, tilt) * (inversesqrt(1.0 - 0.8 * tipped) - 1.0) / max(tipped, 0.0001);

    float from_centre = length(point);
    vec2 slope = point * (lens ? 0.62 + 0.33 * pow(min(from_centre, 1.0), 6.0) : 0.98);
    vec3 normal = normalize(vec3(slope + 0.5 * tilt, sqrt(max(1.0 - dot(slope, slope), 0.0))));
    vec2 spin = vec2(cos(detail.y * 2.4 + 0.7), sin(detail.y * 2.4 + 0.7));
    vec2 turned = vec2(dot(point, spin), dot(point, vec2(-spin.y, spin.x)));
    float pixel = 1.0 / detail.x + 0.02;

    // Red has a cat's eye and blue a ring, so that the sides differ by more than colour.
    vec3 shade = vec3(0.0);
    if (extra < 0.5) {
        shade = slate(point, normal);
    } else if (extra < 1.5) {
        shade = shell(point, normal, turned);
    } else if (extra < 2.5) {
        float eye = abs(turned.y - 0.14 * sin(turned.x * 4.0)) - 0.2 * (1.0 - turned.x * turned.x / 0.55);
        shade = glass(point, normal, vec3(0.46, 0.02, 0.04), vec3(1.0, 0.27, 0.16), 1.0 - smoothstep(-pixel, pixel, eye));
    } else if (extra < 3.5) {
        float ring = abs(from_centre - 0.46) - 0.06;
        shade = glass(point, normal, vec3(0.03, 0.12, 0.46), vec3(0.2, 0.62, 1.0), 1.0 - smoothstep(-pixel, pixel, ring));
    } else if (extra < 5.5) {
        shade = piece(point, 0.7 / detail.x);
        from_centre = octagon(point);
    }
    shade = extra < 5.5 ? shade * colour.rgb : finish(point, normal, turned);
    gl_FragColor = vec4(shade, colour.a * cover((from_centre - 1.0) * detail.x));
}
