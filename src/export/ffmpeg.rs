//! MP4, WebM and QuickTime, through the ffmpeg program.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use super::movie::{Encoder, Reel};

/// Left alone, ffmpeg converts with BT.601 and writes no tags, and players then assume BT.709.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+bicubic";
const TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

pub(super) struct Ffmpeg {
    process: Child,
    log: File,
}

impl Ffmpeg {
    pub fn mp4(path: &Path, reel: Reel) -> io::Result<Self> {
        // H.264 that plays everywhere has even sides, so an odd side repeats its last row or column.
        let (odd, even) = (reel.size % 2, reel.size + reel.size % 2);
        let pad = format!("format=gbrp,pad={}:{},fillborders=right={}:bottom={}", even.x, even.y, odd.x, odd.y);
        let codec = format!("-c:v libx264 -tune animation -crf {} -movflags +faststart -f mp4", crf(reel, 51));
        Self::start(path, reel, &format!("-vf {pad},{TO_BT709},format=yuv420p {codec}"))
    }

    pub fn webm(path: &Path, reel: Reel) -> io::Result<Self> {
        let codec = format!("-c:v libvpx-vp9 -crf {} -b:v 0 -row-mt 1 -cpu-used 3 -f webm", crf(reel, 63));
        Self::start(path, reel, &format!("-vf {TO_BT709},format=yuva420p {codec}"))
    }

    /// Video editors read its alpha, as most do not read WebM's.
    pub fn mov(path: &Path, reel: Reel) -> io::Result<Self> {
        let codec = "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0 -f mov";
        // ProRes takes its tags from each frame.
        let tags = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
        Self::start(path, reel, &format!("-vf {TO_BT709},format=yuva444p10le,{tags} {codec}"))
    }

    /// `path` is absolute, so ffmpeg cannot take it for an option or a protocol.
    fn start(path: &Path, reel: Reel, output: &str) -> io::Result<Self> {
        let input =
            format!("-f rawvideo -pix_fmt rgba -s {}x{} -framerate {} -i -", reel.size.x, reel.size.y, reel.rate);
        let log = tempfile::tempfile()?;
        let mut command = Command::new("ffmpeg");
        // Without -xerror, ffmpeg reports success when it could not write the end of the file.
        command
            .args(["-v error -xerror -y", &input, output, TAGS].iter().flat_map(|options| options.split(' ')))
            .arg(path);
        match command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?).spawn() {
            Ok(process) => Ok(Self { process, log }),
            Err(cause) => Err(io::Error::other(format!(
                "video needs the ffmpeg program, which did not start ({cause}); install it \
                 (Debian and Ubuntu: apt install ffmpeg), or write .gif, .apng or numbered pictures"
            ))),
        }
    }

    /// Closes its input, and passes on what it said if it failed.
    fn wait(&mut self) -> io::Result<()> {
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        self.log.rewind()?;
        let said = io::read_to_string(&self.log).unwrap_or_default();
        Err(io::Error::other(format!(
            "ffmpeg failed ({status}): {}",
            said.lines().take(3).collect::<Vec<_>>().join("; ")
        )))
    }
}

/// Quality 100 gives a quarter of the codec's worst constant rate factor, which is already hard to tell from lossless.
fn crf(reel: Reel, worst: u32) -> u32 {
    worst - worst * 3 * u32::from(reel.quality) / 400
}

impl Encoder for Ffmpeg {
    fn add(&mut self, rgba: &[[u8; 4]]) -> io::Result<()> {
        let mut input = self.process.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(rgba.as_flattened()).or_else(|_| self.wait().and(Err(io::Error::other("ffmpeg stopped early"))))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.wait()
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
