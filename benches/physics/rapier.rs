//! The classic rules as one would write them on rapier2d, with its default solver.

use alkkagi_rules::physics::{self, Flick, Glide, Position, Rules};
use rapier2d::prelude::*;

const STEP: f32 = 1.0 / 120.0;

pub struct Board {
    rules: &'static Rules,
    world: PhysicsWorld,
    stones: Vec<RigidBodyHandle>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = STEP;
        let disc = ColliderBuilder::ball(rules.diameter as f32 / 2.0)
            .restitution(rules.restitution as f32)
            .friction(0.0);
        let set_out = |stone: &physics::Stone| {
            let body = RigidBodyBuilder::dynamic().translation(vector(stone.at())).lock_rotations();
            world.insert(body, disc.clone()).0
        };
        let stones = position.stones().iter().map(set_out).collect();
        Self { rules, world, stones }
    }

    /// Whether each stone has fallen once all are still.
    pub fn fallen_after(&mut self, flick: Flick) -> Vec<bool> {
        let launch = flick.heading() * self.rules.launch_speed(flick.power());
        self.world.bodies[self.stones[flick.stone()]].set_linvel(vector(launch), true);
        self.world.step();
        while self.slow_and_drop() {
            self.world.step();
        }
        self.stones.iter().map(|stone| !self.world.bodies.contains(*stone)).collect()
    }

    /// Returns whether any stone still moves.
    fn slow_and_drop(&mut self) -> bool {
        let Glide::Steady { deceleration } = self.rules.glide else { panic!("classic only") };
        let mut any_moves = false;
        for &stone in &self.stones {
            let Some(body) = self.world.bodies.get(stone) else { continue };
            let (velocity, speed) = (body.linvel(), body.linvel().length());
            if body.translation().abs().max_element() > self.rules.width as f32 / 2.0 {
                self.world.remove_body(stone);
            } else if speed > 0.0 {
                let slower = (speed - deceleration as f32 * STEP).max(0.0);
                self.world.bodies[stone].set_linvel(velocity * (slower / speed), false);
                any_moves |= slower > 0.0;
            }
        }
        any_moves
    }
}

fn vector(physics::Vector { x, y }: physics::Vector) -> Vector {
    Vector::new(x as f32, y as f32)
}
