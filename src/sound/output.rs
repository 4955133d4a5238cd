//! The sound device. It is open only while something sounds, since a silent stream costs battery too.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use cpal::{
    Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::Cue;

/// Longer than any cue.
const LINGER: Duration = Duration::from_secs(3);

/// Looking for a device that is not there is slow, and ALSA complains on the terminal each time.
const RETRY: Duration = Duration::from_secs(120);

type Mix = Arc<Mutex<VecDeque<f32>>>;

/// Takes each cue with its volume from 0 to 1.
pub(super) fn start() -> Sender<(Cue, f32)> {
    let (sender, cues) = mpsc::channel();
    std::thread::spawn(move || {
        let mut failed: Option<Instant> = None;
        while let Ok(first) = cues.recv() {
            if failed.is_none_or(|at| at.elapsed() > RETRY) {
                failed = play_until_quiet(first, &cues).is_none().then(Instant::now);
            }
        }
    });
    sender
}

fn play_until_quiet(first: (Cue, f32), cues: &Receiver<(Cue, f32)>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mix = Mix::default();
    let (format, config): (SampleFormat, StreamConfig) = (supported.sample_format(), supported.into());
    let rate = config.sample_rate;
    let stream = match format {
        SampleFormat::I16 => open::<i16>(&device, config, mix.clone()),
        SampleFormat::I32 => open::<i32>(&device, config, mix.clone()),
        _ => open::<f32>(&device, config, mix.clone()),
    }?;
    stream.play().ok()?;
    for (cue, volume) in [first].into_iter().chain(std::iter::from_fn(|| cues.recv_timeout(LINGER).ok())) {
        let samples = cue.samples(rate);
        let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
        let length = mix.len().max(samples.len());
        mix.resize(length, 0.0);
        mix.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += volume * sample);
    }
    Some(())
}

fn open<T: SizedSample + FromSample<f32>>(device: &Device, config: StreamConfig, mix: Mix) -> Option<Stream> {
    let channels = usize::from(config.channels).max(1);
    let fill = move |buffer: &mut [T], _: &_| {
        let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
        for frame in buffer.chunks_mut(channels) {
            frame.fill(T::from_sample(mix.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0)));
        }
    };
    // A device that goes away costs the rest of one sound. The next opens whichever is there then.
    device.build_output_stream(config, fill, |_| {}, None).ok()
}
