//! Every sound, made of damped sine waves and filtered noise.

use std::f32::consts::TAU;

use crate::Cue;

struct Track {
    rate: f32,
    samples: Vec<f32>,
    noise: u32,
}

impl Track {
    /// Adds a sound from `start` that dies away by a factor of e every `decay`, both in seconds.
    fn add(&mut self, start: f32, decay: f32, gain: f32, mut wave: impl FnMut(f32) -> f32) {
        let first = (start * self.rate) as usize;
        let length = (8.0 * decay * self.rate) as usize;
        self.samples.resize(self.samples.len().max(first + length), 0.0);
        for (index, sample) in self.samples[first..first + length].iter_mut().enumerate() {
            let time = index as f32 / self.rate;
            // A sudden start would click.
            let attack = (time / (decay / 20.0)).min(1.0);
            *sample += gain * attack * (-time / decay).exp() * wave(time);
        }
    }

    fn tone(&mut self, start: f32, hertz: f32, decay: f32, gain: f32) {
        self.add(start, decay, gain, |time| (TAU * hertz * time).sin());
    }

    /// Noise with little above `hertz`.
    fn hiss(&mut self, start: f32, hertz: f32, decay: f32, gain: f32) {
        let mut state = self.noise;
        let mut level = 0.0;
        let smoothing = 1.0 - (-TAU * hertz / self.rate).exp();
        self.add(start, decay, gain, |_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            level += smoothing * (state as f32 / 2f32.powi(31) - 1.0 - level);
            level
        });
        self.noise = state;
    }

    /// Something hard on wood, whose overtones are not in tune.
    fn knock(&mut self, start: f32, hertz: f32, gain: f32) {
        self.hiss(start, 5000.0, 0.003, 0.5 * gain);
        for (ratio, decay, share) in [(1.0, 0.022, 0.45), (2.76, 0.012, 0.3), (5.4, 0.006, 0.2)] {
            self.tone(start, hertz * ratio, decay, share * gain);
        }
    }

    /// Notes of a small bell, in semitones above the C of the fifth octave.
    fn chime(&mut self, start: f32, semitones: &[i8], gap: f32, gain: f32) {
        for (semitone, index) in semitones.iter().zip(0u8..) {
            let at = start + gap * f32::from(index);
            let hertz = 523.25 * (f32::from(*semitone) / 12.0).exp2();
            self.tone(at, hertz, 0.13, gain);
            self.tone(at, 2.0 * hertz, 0.06, 0.3 * gain);
        }
    }
}

impl Cue {
    /// Mono samples between -1 and 1, so many a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        render(self, rate)
    }
}

/// A cue that follows a move leaves room for the move's own sound.
fn render(cue: Cue, rate: u32) -> Vec<f32> {
    let mut track = Track { rate: rate as f32, samples: Vec::new(), noise: 1 };
    match cue {
        Cue::Stone => track.knock(0.1, 340.0, 0.8),
        Cue::Pen => [0.0, 0.15].into_iter().for_each(|start| track.hiss(start, 3000.0, 0.035, 0.45)),
        Cue::Flips(count) => {
            (0..count.min(7)).map(f32::from).for_each(|n| track.knock(0.22 + 0.05 * n, 620.0 + 35.0 * n, 0.3))
        }
        Cue::Dice => {
            for n in (0..16u8).map(f32::from) {
                track.knock(
                    0.0026 * n * n + 0.012 * (n * 2.4).sin().abs(),
                    780.0 + 260.0 * (n * 1.7).sin(),
                    0.55 - 0.026 * n,
                );
            }
        }
        Cue::Turn => track.chime(0.32, &[7], 0.0, 0.12),
        Cue::LowTime => track.chime(0.0, &[12, 12, 12], 0.14, 0.28),
        Cue::Chat => track.chime(0.0, &[9, 14], 0.07, 0.14),
        Cue::Won => track.chime(0.35, &[0, 4, 7, 12], 0.11, 0.24),
        Cue::Lost => track.chime(0.35, &[-2, -5, -9], 0.17, 0.24),
        Cue::Over => track.chime(0.35, &[0, 7], 0.15, 0.22),
    }
    track.samples
}

#[test]
fn every_cue_is_audible_never_clips_and_fades_out() {
    use Cue::*;
    for cue in [Stone, Pen, Flips(18), Dice, Turn, LowTime, Chat, Won, Lost, Over] {
        for rate in [22_050, 48_000] {
            let samples = render(cue, rate);
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.1..1.0).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(samples.last().unwrap().abs() < 0.001 && samples.len() < 2 * rate as usize, "{cue:?}");
        }
    }
}
