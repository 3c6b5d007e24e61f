//! Parts that several pages use.

pub mod argument_box;
pub mod category_map;
pub mod controls;
pub mod figure;
pub mod for_print;
pub mod model_button;
pub mod pickers;
pub mod relay_form;
pub mod relay_status;
pub mod report;
pub mod slider;
pub mod table;
pub mod word_picker;
