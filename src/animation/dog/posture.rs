//! How the dog holds itself: at ease, and in the four states of DogMate's section 5.2.

use std::f32::consts::{PI, TAU};

use crate::math::lerp;
use serde::Deserialize;

/// The jaw and the voice both keep to these. Each is the first one's time, the time between, and their number.
pub const BARKS: CallPattern = CallPattern { first_s: 0.55, every_s: 0.38, count: 5 };
pub const PANTS: CallPattern = CallPattern { first_s: 0.25, every_s: 0.3, count: 8 };
pub const WHIMPERS: CallPattern = CallPattern { first_s: 0.35, every_s: 0.75, count: 3 };
pub const GROWLS: CallPattern = CallPattern { first_s: 0.2, every_s: 1.2, count: 2 };

/// The timing of a run of barks, pants, whimpers or growls.
pub struct CallPattern {
    first_s: f32,
    pub every_s: f32,
    count: u32,
}

impl CallPattern {
    /// Which one is under way, and how far through it is, from 0 to 1.
    pub fn at(&self, since_s: f32) -> Option<(u32, f32)> {
        let beats = (since_s - self.first_s) / self.every_s;
        (0.0..self.count as f32).contains(&beats).then(|| (beats as u32, beats.fract()))
    }

    /// Up from 0 to 1 and down again, within the first `share` of each.
    fn pulse(&self, since_s: f32, share: f32) -> f32 {
        self.at(since_s).map_or(0.0, |(_, through)| (PI * (through / share).min(1.0)).sin().max(0.0))
    }
}

macro_rules! posture {
    ($($(#[$doc:meta])* $key:ident,)*) => {
        /// Angles are in degrees, with the same signs as for people.
        #[derive(Clone, Copy, Default)]
        pub struct DogPosture { $($(#[$doc])* pub $key: f32,)* }

        impl DogPosture {
            pub fn lerp(&self, other: &Self, share: f32) -> Self {
                Self { $($key: lerp(self.$key, other.$key, share),)* }
            }
        }
    };
}

posture! {
    /// How far the shoulders and the hips are lowered.
    fore_m,
    hind_m,
    neck,
    /// On top of where it looks.
    head,
    tilt,
    /// How much of the way up to what it looks at the head goes, from 0 to 1.
    look_share,
    jaw,
    /// These two are from 0 to 1.
    tongue,
    snarl,
    lids,
    ears_out,
    ears_back,
    /// Upwards, at its root and at each further link.
    tail,
    curl,
    wag,
    wags_hz,
}

impl DogPosture {
    /// `pace` is from 0, standing, to 1.
    pub fn at_ease(pace: f32) -> Self {
        Self {
            fore_m: 0.004 + 0.016 * pace,
            hind_m: 0.004 + 0.012 * pace,
            neck: 6.0 + 20.0 * pace,
            head: 6.0,
            look_share: 0.8,
            jaw: 11.0 * pace,
            tongue: 0.5 * pace,
            tail: 2.0 + 16.0 * pace,
            curl: 14.0,
            wag: 9.0,
            wags_hz: 1.2 + 0.8 * pace,
            ..Self::default()
        }
    }

    pub fn showing(self, emotion: Emotion) -> Self {
        match emotion {
            Emotion::Happy => Self {
                neck: -14.0,
                head: -52.0,
                look_share: 0.0,
                jaw: 5.0,
                tongue: 0.0,
                ears_back: 14.0,
                tail: 58.0,
                curl: 13.0,
                wag: 16.0,
                wags_hz: 4.0,
                ..self
            },
            Emotion::Surprised => Self {
                neck: -4.0,
                head: 0.0,
                tilt: -9.0,
                jaw: 20.0,
                tongue: 1.0,
                lids: -14.0,
                ears_out: 26.0,
                ears_back: -10.0,
                tail: 22.0,
                curl: 9.0,
                wag: 32.0,
                wags_hz: 3.2,
                ..self
            },
            Emotion::Confused => Self {
                fore_m: 0.035,
                hind_m: 0.075,
                neck: 62.0,
                head: 20.0,
                tilt: 17.0,
                look_share: 0.25,
                jaw: 0.0,
                tongue: 0.0,
                lids: 8.0,
                ears_back: 22.0,
                tail: -72.0,
                curl: -31.0,
                wag: 2.0,
                ..self
            },
            Emotion::Angry => Self {
                fore_m: 0.085,
                hind_m: 0.02,
                neck: 42.0,
                head: 2.0,
                look_share: 0.5,
                jaw: 13.0,
                tongue: 0.0,
                snarl: 1.0,
                lids: 20.0,
                ears_out: 8.0,
                ears_back: 52.0,
                tail: 12.0,
                curl: 0.0,
                wag: 0.0,
                ..self
            },
        }
    }

    /// With the quick movements that go with its voice.
    pub fn voicing(mut self, emotion: Emotion, since_s: f32) -> Self {
        match emotion {
            Emotion::Happy => {
                let bark = BARKS.pulse(since_s, 0.6);
                self.jaw += 26.0 * bark;
                self.head -= 9.0 * bark;
                self.fore_m += 0.012 * bark;
                self.ears_out += 14.0 * bark;
            }
            Emotion::Surprised => {
                let breath = PANTS.pulse(since_s, 1.0);
                self.jaw += 4.0 * breath;
                self.neck += 2.0 * breath;
            }
            Emotion::Confused => self.head -= 4.0 * WHIMPERS.pulse(since_s, 0.7),
            Emotion::Angry => self.snarl *= 1.0 + 0.12 * GROWLS.pulse(since_s, 0.9) * (TAU * 9.0 * since_s).sin(),
        }
        self
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Emotion {
    Happy,
    Surprised,
    Confused,
    Angry,
}
