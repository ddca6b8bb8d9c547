/// A closed set of choices, each with a stable key for machines and a label for people.
pub trait Keyword: Copy + Eq + Send + Sync + 'static {
    const ALL: &'static [Self];

    /// The name in JSON, URLs, content files and CSS classes.
    fn key(self) -> &'static str;

    /// The name on screen.
    fn label(self) -> &'static str;

    fn from_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.key().eq_ignore_ascii_case(key))
    }
}

/// Declares an enum that is a [`Keyword`] and serialises as its key.
///
/// A crate that derives OpenAPI schemas first names the feature under which it does.
#[macro_export]
macro_rules! keywords {
    ($schemas:literal; $($enums:tt)+) => { $crate::keywords!(@if (feature = $schemas) $($enums)+); };
    (@if $schemas:tt $(
        $(#[$meta:meta])*
        // As a `literal`, a key would be hidden from utoipa, which would list the variants' names.
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $key:tt, $label:literal;)+ }
    )+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(all $schemas, derive(utoipa::ToSchema))]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $key)] $variant,)+
        }

        impl $crate::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)+ }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)+ }
            }
        }
    )+};
    ($($enums:tt)+) => { $crate::keywords!(@if (any()) $($enums)+); };
}
