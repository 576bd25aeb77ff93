//! Which barrier one use of a resource needs after the uses before it.

use ash::vk::{AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};

/// How a command touches a resource. Buffers ignore the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Use {
    pub stage: Stage,
    pub access: Access,
    pub layout: Layout,
}

const fn either(a: Access, b: Access) -> Access {
    Access::from_raw(a.as_raw() | b.as_raw())
}

impl Use {
    pub const NONE: Self = Self::new(Stage::NONE, Access::NONE, Layout::UNDEFINED);
    pub const COPY_FROM: Self = Self::new(Stage::ALL_TRANSFER, Access::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub const COPY_TO: Self = Self::new(Stage::ALL_TRANSFER, Access::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub const HOST_READ: Self = Self::new(Stage::HOST, Access::HOST_READ, Layout::UNDEFINED);
    pub const INDICES: Self = Self::new(Stage::INDEX_INPUT, Access::INDEX_READ, Layout::UNDEFINED);
    pub const INDIRECT: Self = Self::new(Stage::DRAW_INDIRECT, Access::INDIRECT_COMMAND_READ, Layout::UNDEFINED);
    pub const COLOR_TARGET: Self = Self::new(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        either(Access::COLOR_ATTACHMENT_READ, Access::COLOR_ATTACHMENT_WRITE),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub const DEPTH_TARGET: Self = Self::new(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        either(Access::DEPTH_STENCIL_ATTACHMENT_READ, Access::DEPTH_STENCIL_ATTACHMENT_WRITE),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );

    pub const fn new(stage: Stage, access: Access, layout: Layout) -> Self {
        Self { stage, access, layout }
    }

    /// Both uses at once, by one command.
    pub fn and(self, other: Self) -> Self {
        Self::new(self.stage | other.stage, self.access | other.access, self.layout)
    }

    fn writes(self) -> Access {
        self.access
            & (Access::SHADER_WRITE
                | Access::TRANSFER_WRITE
                | Access::COLOR_ATTACHMENT_WRITE
                | Access::DEPTH_STENCIL_ATTACHMENT_WRITE)
    }
}

/// What has been recorded for one resource. Lists run in the order recorded, so it carries across frames.
#[derive(Debug)]
pub(super) struct History {
    /// The last write or change of layout.
    write: Use,
    /// The reads since then, each already made to wait for it.
    reads: Vec<Use>,
}

impl History {
    /// The history of a resource whose contents are undefined, and that is free once `stage` is reached.
    pub fn after(stage: Stage) -> Self {
        Self { write: Use { stage, ..Use::NONE }, reads: Vec::new() }
    }

    /// Records `next`, and returns the source of the barrier that must come before it, if one must.
    pub fn advance(&mut self, next: Use) -> Option<Use> {
        let mut source = self.write;
        if next.writes().is_empty() && next.layout == source.layout {
            if self.reads.contains(&next) {
                return None;
            }
            self.reads.push(next);
        } else {
            source.stage = self.reads.drain(..).fold(source.stage, |stages, read| stages | read.stage);
            self.write = Use { access: next.writes(), ..next };
            self.reads.extend(next.writes().is_empty().then_some(next));
        }
        (source.stage != Stage::NONE || source.layout != next.layout).then_some(source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLED: Use = Use::new(Stage::COMPUTE_SHADER, Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL);

    #[test]
    fn a_read_waits_for_the_write_once_and_the_next_write_waits_for_the_read() {
        let mut history = History::after(Stage::NONE);
        assert_eq!(history.advance(Use::COLOR_TARGET), Some(Use::NONE));
        let drawn = Use { access: Access::COLOR_ATTACHMENT_WRITE, ..Use::COLOR_TARGET };
        assert_eq!(history.advance(SAMPLED), Some(drawn));
        assert_eq!(history.advance(SAMPLED), None);
        assert_eq!(history.advance(Use::COLOR_TARGET), Some(Use { access: Access::NONE, ..SAMPLED }));
        assert_eq!(history.advance(Use::COLOR_TARGET), Some(drawn));
    }
}
