//! Compare language models, run one, and ask what explains it.

mod live_run;

use figures::{View, ViewName};
use induction::model_label;
use leptos::prelude::*;

use crate::app::app;
use crate::clients::browser_model::BrowserModel;
use crate::components::controls::{button, heading, live, megabytes, paragraph};
use crate::components::model_button::model_button;
use crate::components::relay_form::RelayForm;
use crate::components::report::ViewReport;

#[component]
pub fn ModelsPage() -> impl IntoView {
    view! {
        <article class="page narrow models">
            {heading("Models", "Which reasons most like people?")}
            <div class="likeness"><ViewReport view=View::new(ViewName::Likeness) height=620 /></div>
            <h2>"Go further"</h2>
            <ul class="next">
                <li><a href="#/chatbot"><b>"Test your chatbot"</b>"Copy a prompt, paste the reply, and see it beside people."</a></li>
                <li><a href="#/data"><b>"Open your own data"</b>"Ratings, a survey or similarities, with every model beside them."</a></li>
                <li><a href="#/figure?name=benchmark"><b>"Enter your own model"</b>"Any program that gives each argument a strength gets a score."</a></li>
                <li><a href="#/figure?name=study"><b>"The 2024 study"</b>"GPT-4 on the phenomena, and on birds and vehicles too."</a></li>
                <li><a href="#/figure?name=study&study=ransom-2016"><b>"Who chose the examples?"</b>"People heed a cover story. Do the models?"</a></li>
            </ul>
            <p>
                "You can also see "<a href="#/figure?name=models">"the full tables"</a>", "
                <a href="#/figure?name=prompts">"how much the wording matters"</a>", "
                <a href="#/figure?name=accounts">"what best explains each model"</a>" or "
                <a href="#/figure?name=explanation&model=people">"people"</a>", and "
                <a href="#/figure?name=contrast">"where two reasoners disagree"</a>"."
            </p>
            <h2 id="run">"Run the paper yourself"</h2>
            <live_run::LiveRun />
            <div class="columns">
                <section>
                    <h2>"Relay"</h2>
                    <p>"A relay is a server, such as your teacher's, that asks a model for you."</p>
                    <RelayForm />
                </section>
                <section>
                    <h2>"Models in this browser"</h2>
                    <p>"These run on your own processor, and work offline once downloaded."</p>
                    {app().in_class.get_untracked().then(|| paragraph("note", "Downloads are hidden, because this tab was opened by a class link. Open the site in a new tab to get them."))}
                    <ul class="stored">{app().browser_models.all().into_iter().map(stored_model).collect_view()}</ul>
                </section>
            </div>
        </article>
    }
}

fn stored_model(model: BrowserModel) -> AnyView {
    let (name, size) = (model_label(&model.offered().id), megabytes(model.weights_bytes()));
    let is_running = Memo::new(move |_| model.is_running());
    let state = move || match (is_running.get(), model.is_kept(), model.takes_space()) {
        (true, true, _) => format!("Running, and stored ({size})"),
        (true, false, _) => "Running, but not stored".to_owned(),
        (false, true, _) => format!("Stored ({size})"),
        (false, false, true) => "Partly downloaded".to_owned(),
        (false, false, false) => "Not downloaded".to_owned(),
    };
    let remove_label = format!("Remove {name}");
    view! {
        <li>
            <p><b>{name}</b>" "<span class="hint">{live(state)}</span></p>
            <div class="actions">
                {model_button(model)}
                {live(move || is_running.get().then(|| button("", "Stop", move || model.stop())))}
                {live(move || model.takes_space().then(|| button("", remove_label.clone(), move || model.remove())))}
            </div>
        </li>
    }
    .into_any()
}
