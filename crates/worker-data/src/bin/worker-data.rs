//! The whole workbench.

fn main() {
    sesamoid_worker_data::serve_workbench(workbench::Workbench::answer_json);
}
