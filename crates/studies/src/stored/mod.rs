//! The shapes that files have. They are read here alone, and become today's types at once.

mod content;
mod rows;

/// Reads and writes a type by way of the one that has its file's shape.
macro_rules! stored_as {
    ($core:ty, $stored:ty) => {
        impl serde::Serialize for $core {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::from(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $core {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::try_from(<$stored>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
use stored_as;
