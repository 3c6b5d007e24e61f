//! A model's weights, loaded on first use.

use std::sync::Arc;

use induction::protocol::relay::ModelState;
use lm::hub::ModelFolder;
use lm::{CausalModel, Embedder, ModelFiles};
use parking_lot::Mutex;

use crate::Error;

pub(super) struct Weights {
    pub folder: ModelFolder,
    state: Mutex<ModelState>,
    causal: Mutex<Option<Arc<CausalModel>>>,
    embedder: Mutex<Option<Arc<Embedder>>>,
}

impl Weights {
    pub fn new(folder: ModelFolder) -> Self {
        Self { folder, state: Mutex::new(ModelState::Idle), causal: Mutex::default(), embedder: Mutex::default() }
    }

    pub fn state(&self) -> ModelState {
        self.state.lock().clone()
    }

    /// Blocks while the weights load.
    pub fn causal(&self) -> Result<Arc<CausalModel>, Error> {
        self.load_once(&self.causal, CausalModel::load)
    }

    /// Blocks while the weights load.
    pub fn embedder(&self) -> Result<Arc<Embedder>, Error> {
        self.load_once(&self.embedder, Embedder::load)
    }

    fn load_once<T>(
        &self,
        slot: &Mutex<Option<Arc<T>>>,
        load: fn(&dyn ModelFiles) -> Result<T, lm::Error>,
    ) -> Result<Arc<T>, Error> {
        let mut slot = slot.lock();
        if let Some(loaded) = &*slot {
            return Ok(loaded.clone());
        }
        *self.state.lock() = ModelState::Loading;
        let loaded = load(&self.folder);
        *self.state.lock() =
            loaded.as_ref().map_or_else(|error| ModelState::Failed(error.to_string()), |_| ModelState::Ready);
        Ok(slot.insert(Arc::new(loaded?)).clone())
    }
}
