//! A VRM's terms of use.

use serde_json::Value;

/// A key of `meta`, its label, and what its absence means.
type Term = (&'static str, &'static str, &'static str);

pub const CURRENT: &[Term] = &[
    ("name", "Title", ""),
    ("version", "Version", ""),
    ("authors", "Authors", ""),
    ("copyrightInformation", "Copyright", ""),
    ("contactInformation", "Contact", ""),
    ("references", "References", ""),
    ("licenseUrl", "Licence URL", ""),
    ("otherLicenseUrl", "Other licence URL", ""),
    ("thirdPartyLicenses", "Third-party licences", ""),
    ("avatarPermission", "Who may perform as it", "onlyAuthor"),
    ("commercialUsage", "Commercial use", "personalNonProfit"),
    ("creditNotation", "Credit", "required"),
    ("allowRedistribution", "Redistribution", "not allowed"),
    ("modification", "Modification", "prohibited"),
    ("allowExcessivelyViolentUsage", "Excessively violent use", "not allowed"),
    ("allowExcessivelySexualUsage", "Excessively sexual use", "not allowed"),
    ("allowPoliticalOrReligiousUsage", "Political or religious use", "not allowed"),
    ("allowAntisocialOrHateUsage", "Antisocial or hateful use", "not allowed"),
];

/// The misspelt keys are the format's own.
pub const LEGACY: &[Term] = &[
    ("title", "Title", ""),
    ("version", "Version", ""),
    ("author", "Authors", ""),
    ("contactInformation", "Contact", ""),
    ("reference", "References", ""),
    ("licenseName", "Licence", ""),
    ("otherLicenseUrl", "Other licence URL", ""),
    ("otherPermissionUrl", "Other permissions URL", ""),
    ("allowedUserName", "Who may perform as it", ""),
    ("commercialUssageName", "Commercial use", ""),
    ("violentUssageName", "Violent use", ""),
    ("sexualUssageName", "Sexual use", ""),
];

pub fn terms(meta: &Value, terms: &[Term]) -> impl Iterator<Item = (String, String)> {
    let text = |&(key, label, default): &Term| {
        let text = match &meta[key] {
            Value::String(text) => text.clone(),
            Value::Bool(allowed) => if *allowed { "allowed" } else { "not allowed" }.into(),
            Value::Array(items) => items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "),
            _ => default.into(),
        };
        (label.into(), text)
    };
    terms.iter().map(text).filter(|(_, text): &(String, String)| !text.is_empty())
}
