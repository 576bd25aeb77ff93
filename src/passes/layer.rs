//! Which surfaces the edge passes are run for.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Solids,
    Glass,
}

impl Layer {
    /// The name of something that each layer has one of.
    pub fn name(self, solids: &'static str, glass: &'static str) -> &'static str {
        if self == Self::Solids { solids } else { glass }
    }
}
