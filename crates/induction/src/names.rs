//! Closed sets of choices that flags, links and files spell by name.

/// A name that is none of the choices.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{given}\" is not {what}; choose from {}", choices.join(", "))]
pub struct UnknownName {
    pub given: String,
    pub what: &'static str,
    pub choices: Vec<&'static str>,
}

/// Letters and digits only, in lower case, so that `Diversity (General)` matches `diversity-general`.
pub fn squash(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Defines an enum whose variants parse from, print as and serialise to the given names.
#[macro_export]
#[doc(hidden)]
macro_rules! named_choices {
    ($(#[$meta:meta])* $enum:ident, $what:literal { $($(#[$variant_meta:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "String", into = "&'static str")]
        pub enum $enum { $($(#[$variant_meta])* $variant),+ }

        impl $enum {
            /// Every choice, in the order shown to users.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name in flags, links and files.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::names::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let given = $crate::limits::cut(text, 60);
                let key = $crate::names::squash(&given);
                Self::ALL.iter().copied().find(|choice| $crate::names::squash(choice.name()) == key).ok_or_else(|| {
                    $crate::names::UnknownName { given, what: $what, choices: vec![$($name),+] }
                })
            }
        }

        impl TryFrom<String> for $enum {
            type Error = $crate::names::UnknownName;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$enum> for &'static str {
            fn from(choice: $enum) -> Self {
                choice.name()
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
