//! `celwright devices`.

use super::{Failure, terminal};

pub fn run() -> Result<(), Failure> {
    let rows = celwright::gpu::devices()?.into_iter().enumerate().map(|(index, device)| {
        let lack = device.missing.map(|missing| format!("cannot be used: it lacks {missing}")).unwrap_or_default();
        [
            index.to_string(),
            device.name,
            device.kind.into(),
            format!("Vulkan {}", device.api_version),
            device.driver,
            lack,
        ]
    });
    terminal::print(terminal::table(0, rows))
}
