//! A feature table in a file.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Aspect, Feature, FeatureTable, Thing};

#[derive(Serialize, Deserialize)]
struct StoredTable {
    things: Vec<Thing>,
    features: Vec<StoredFeature>,
}

#[derive(Serialize, Deserialize)]
struct StoredFeature {
    label: String,
    aspect: Option<Aspect>,
    weight: f64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    cues: String,
    /// Each degree, with the steps from one thing that has it to the next. Steps compress better than places do.
    holders: Vec<(f64, Vec<usize>)>,
}

impl From<&Feature> for StoredFeature {
    fn from(feature: &Feature) -> Self {
        let Feature { label, aspect, weight, cues, holders: mut by_degree } = feature.clone();
        by_degree.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut holders = Vec::new();
        for alike in by_degree.chunk_by(|a, b| a.1 == b.1) {
            let mut last = 0;
            let steps = alike.iter().map(|&(thing, _)| thing - std::mem::replace(&mut last, thing));
            holders.push((alike[0].1, steps.collect()));
        }
        Self { label, aspect, weight, cues, holders }
    }
}

impl From<StoredFeature> for Feature {
    fn from(StoredFeature { label, aspect, weight, cues, holders: by_degree }: StoredFeature) -> Self {
        let mut holders = Vec::new();
        for (degree, steps) in by_degree {
            let mut thing = 0_usize;
            for step in steps {
                thing = thing.saturating_add(step);
                holders.push((thing, degree));
            }
        }
        Self { label, aspect, weight, cues, holders }
    }
}

impl Serialize for FeatureTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let features = self.features().iter().map(StoredFeature::from).collect();
        StoredTable { things: self.things().to_vec(), features }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FeatureTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTable { things, features } = StoredTable::deserialize(deserializer)?;
        Self::new(things, features.into_iter().map(Feature::from).collect()).map_err(de::Error::custom)
    }
}
