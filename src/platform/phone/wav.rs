//! Sounds in the one form that both systems' players read.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::platform::SAMPLE_RATE;

pub fn encode(samples: &[f32]) -> Vec<u8> {
    let format = WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = WavWriter::new(&mut file, format).and_then(|mut writer| {
        samples
            .iter()
            .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
        writer.finalize()
    });
    written.expect("writing to memory cannot fail");
    file.into_inner()
}
