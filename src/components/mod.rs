//! Parts that several pages use.

pub mod category_map;
pub mod choices;
pub mod controls;
pub mod figure;
pub mod model_button;
pub mod relay_form;
pub mod report;
pub mod table;
pub mod word_picker;
