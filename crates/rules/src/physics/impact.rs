//! What a contact does to velocities. There is no spin, and the impulse acts along `normal`, the
//! unit vector from the striker's centre to the other's.

use super::{Rules, Vector};

/// Friction can press two sliding stones together, and they would then bounce ever more finely
/// without end. So every impact parts at no less than this share of a full-power launch.
const MIN_PARTING_SPEED: f64 = 1e-3;

/// `mass` is the target's, where the striker's is 1.
pub(super) fn between_stones(
    rules: &Rules,
    normal: Vector,
    before: [Vector; 2],
    mass: f64,
) -> [Vector; 2] {
    let [a, b] = before;
    let change = normal * (rebound(rules, rules.restitution, normal.dot(a - b)) / (1.0 + mass));
    without_energy_gain([1.0, mass], before, [a - change * mass, b + change])
}

pub(super) fn off_fixture(
    rules: &Rules,
    restitution: f64,
    normal: Vector,
    before: Vector,
) -> Vector {
    let change = normal * rebound(rules, restitution, normal.dot(before));
    let [after] = without_energy_gain([1.0], [before], [before - change]);
    after
}

/// The change in the speed at which the two close.
fn rebound(rules: &Rules, restitution: f64, closing: f64) -> f64 {
    closing + (restitution * closing).max(MIN_PARTING_SPEED * rules.launch_speed(1.0))
}

/// Scales `after` down if it has more energy than `before`, as a forced parting can give it.
fn without_energy_gain<const N: usize>(
    masses: [f64; N],
    before: [Vector; N],
    after: [Vector; N],
) -> [Vector; N] {
    let energy = |velocities: [Vector; N]| {
        velocities.iter().zip(masses).map(|(v, mass)| mass * v.dot(*v)).sum::<f64>()
    };
    let (had, has) = (energy(before), energy(after));
    if has > had { after.map(|velocity| velocity * (had / has).sqrt()) } else { after }
}
