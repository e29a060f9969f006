//! Flicks from any legal position. A shot ends by itself, gains no energy, is legal at every event,
//! and leaves a position from which the next flick is played.

#![no_main]

use std::f64::consts::TAU;

use alkkagi_fuzz::assert_survives_json;
use alkkagi_rules::physics::{Flick, Kit, MAX_STONES, Position, Side, Stone, Trajectory, Vector};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// A free slide at full power in `classic`, which is the longest.
const LONGEST_SECONDS: f64 = 11.0 / 2.3 + 1e-9;
/// Where the simulation would cut a shot short.
const MAX_IMPACTS: usize = 4096;
const KITS: [Kit; 6] =
    [Kit::Classic, Kit::Marbles, Kit::Extreme, Kit::Eraser, Kit::Rulers, Kit::InkStone];
/// Between stones set side by side, in diameters. The last is just inside the overlap allowed.
const GAPS: [f64; 8] = [0.0, 1e-15, 1e-12, 1e-9, 1e-3, -1e-12, -1e-9, -0.999_999e-6];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = play(&mut Unstructured::new(bytes));
});

fn play(input: &mut Unstructured) -> Result<()> {
    let mut position = position(input)?;
    for _flick in 0..4 {
        let stones: Vec<_> = position.in_play().map(|(number, _)| number).collect();
        let power = 1.0 - f64::from(input.int_in_range(0..=9_700_u16)?) / 10_000.0;
        let flick = Flick::new(*input.choose(&stones)?, angle(input)?, power).unwrap();
        let shot = position.trajectory(flick).unwrap();
        check(&shot);
        position = shot.end().clone();
        if input.is_empty() {
            break;
        }
    }
    assert_survives_json(&position);
    Ok(())
}

/// Stones that touch each other, a fixture or the rim are the hard case, and chance would not find it.
fn position(input: &mut Unstructured) -> Result<Position> {
    let kit = *input.choose(&KITS)?;
    let (rules, mut stones) = (kit.rule_set().rules(), Vec::<Stone>::new());
    for _stone in 0..input.int_in_range(1..=MAX_STONES)? {
        let discs = stones.iter().map(|stone| (stone.at(), rules.diameter / 2.0));
        let discs: Vec<_> =
            discs.chain(kit.fixtures().iter().map(|it| (it.ends[0], it.radius))).collect();
        let at = if discs.is_empty() || input.ratio(1, 4)? {
            Vector::new(coordinate(input)?, coordinate(input)?) * rules.width
        } else {
            let (centre, radius) = *input.choose(&discs)?;
            let reach = radius + rules.diameter * (0.5 + input.choose(&GAPS)?);
            centre + Vector::from_angle(angle(input)?) * reach
        };
        stones.push(Stone::new(Side::BOTH[stones.len() % 2], at));
        if Position::new(kit, &stones).is_err() {
            stones.pop();
        }
    }
    Ok(Position::new(kit, &stones).or(Position::opening(kit, 5)).unwrap())
}

/// In widths of the board, and often on its very edge.
fn coordinate(input: &mut Unstructured) -> Result<f64> {
    Ok((f64::from(input.arbitrary::<i16>()?) / 60_000.0).clamp(-0.5, 0.5))
}

/// Often a multiple of 15°, which packs stones and strikes two at once.
fn angle(input: &mut Unstructured) -> Result<f64> {
    let steps = if input.arbitrary()? { u16::MAX } else { 23 };
    Ok(TAU * f64::from(input.int_in_range(0..=steps)?) / (f64::from(steps) + 1.0))
}

fn check(shot: &Trajectory) {
    let (start, end) = (shot.start(), shot.end());
    assert!((0.0..=LONGEST_SECONDS).contains(&shot.seconds()), "{} s", shot.seconds());
    assert!(shot.events().len() < MAX_IMPACTS, "it was cut short");
    assert!(shot.events().is_sorted_by(|a, b| a.seconds <= b.seconds));
    assert_eq!(start.after(shot.flick()).as_ref(), Ok(end));
    assert_eq!(Position::new(end.kit(), end.stones()).as_ref(), Ok(end));
    for (before, after) in start.stones().iter().zip(end.stones()) {
        assert!(!after.fallen || end.rules().rim_distance(after.at()).abs() < 1e-9);
        assert!(!before.fallen || before == after);
    }

    let energy_at = |seconds| {
        let speeds = (0..start.stones().len()).map(|stone| shot.velocity(stone, seconds));
        speeds.map(|velocity| velocity.dot(velocity)).sum::<f64>()
    };
    let launch = start.rules().top_speed() / start.rules().launch_speed(1.0)
        * start.rules().launch_speed(shot.flick().power());
    let (mut earlier, mut most) = (0.0, launch * launch);
    for seconds in shot.events().iter().map(|event| event.seconds).chain([shot.seconds()]) {
        // Halfway between events, where rounding cannot put the sample on the wrong side of one.
        if seconds - earlier > 1e-6 {
            let halfway = earlier.midpoint(seconds);
            let energy = energy_at(halfway);
            assert!(energy <= most * (1.0 + 1e-9), "{most} rose to {energy} at {halfway} s");
            most = energy;
            Position::new(start.kit(), &shot.stones(halfway).collect::<Vec<_>>()).unwrap();
        }
        earlier = seconds;
    }
}
