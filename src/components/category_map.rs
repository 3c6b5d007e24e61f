//! A category's members on a map, each shaded by how well the premises cover it and tied to its nearest premise.

use induction::Category;
use induction::models::{Match, ScmWorking};
use leptos::prelude::*;
use workbench::protocol::Examined;

use super::controls::{live, three_decimals};

#[derive(Clone, PartialEq)]
struct Spot {
    member: Category,
    centre: [f64; 2],
    /// The word by which the argument names it, if it is a premise.
    as_premise: Option<Category>,
    is_conclusion: bool,
    nearest: Category,
    similarity: f64,
}

#[derive(Clone, PartialEq)]
pub struct MapData {
    category: Category,
    size: [f64; 2],
    spots: Vec<Spot>,
}

impl MapData {
    pub fn of(examined: &Examined) -> Option<Self> {
        let (Ok(ScmWorking::Terms { coverage: Match { category, members, .. }, .. }), Some(layout)) =
            (&examined.scm, &examined.map)
        else {
            return None;
        };
        let spot = |(member, &centre): (&induction::models::MemberMatch, &[f64; 2])| Spot {
            as_premise: examined
                .premise_names
                .iter()
                .find(|(_, name)| *name == member.member)
                .map(|(word, _)| word.clone()),
            is_conclusion: examined.conclusion_name == member.member,
            member: member.member.clone(),
            nearest: member.nearest.clone(),
            similarity: member.similarity,
            centre,
        };
        Some(Self {
            category: category.clone(),
            size: [layout.width, layout.height],
            spots: members.iter().zip(&layout.centres).map(spot).collect(),
        })
    }
}

#[component]
pub fn CategoryMap(
    data: Memo<Option<MapData>>,
    /// Gets the word to add to the premises or to take from them.
    #[prop(into)]
    on_toggle: Callback<(Category,)>,
) -> impl IntoView {
    let pointed = RwSignal::new(None::<usize>);
    let spot = move |at: usize| data.with(|data| data.as_ref()?.spots.get(at).cloned());
    let describe = |spot: &Spot| match spot.as_premise {
        Some(_) => format!("{}: a premise, so fully covered", spot.member),
        None => {
            format!("{}: {} from its nearest premise, {}", spot.member, three_decimals(spot.similarity), spot.nearest)
        }
    };
    // Buttons stay in place from one argument to the next, so that the keyboard's focus is not lost.
    let member = move |(at, name): (usize, Category)| {
        let spot = Memo::new(move |_| spot(at));
        let read = move |part: fn(&Spot) -> String| move || spot.with(|spot| spot.as_ref().map(part));
        let toggle = move |_| {
            spot.get_untracked().into_iter().for_each(|spot| on_toggle.run((spot.as_premise.unwrap_or(spot.member),)))
        };
        view! {
            <button type="button" on:click=toggle on:focus=move |_| pointed.set(Some(at)) on:mouseenter=move |_| pointed.set(Some(at))
                class=read(|spot| if spot.is_conclusion { "conclusion" } else { "" }.to_owned())
                aria-pressed=read(|spot| spot.as_premise.is_some().to_string())
                aria-label=move || spot.with(|spot| spot.as_ref().map(describe))
                style=read(|spot| format!("left:{}px;top:{}px;--cover:{:.2}", spot.centre[0], spot.centre[1], spot.similarity.clamp(0.0, 1.0)))>
                {name.name().to_owned()}
            </button>
        }
    };
    let ties = move || {
        let path = |data: &MapData| {
            let centre_of =
                |name: &Category| data.spots.iter().find(|spot| spot.member == *name).map(|spot| spot.centre);
            data.spots
                .iter()
                .filter_map(|spot| {
                    centre_of(&spot.nearest).map(|[x, y]| format!("M{} {}L{x} {y}", spot.centre[0], spot.centre[1]))
                })
                .collect::<String>()
        };
        data.with(|data| data.as_ref().map(path))
    };
    let members = move || {
        data.with(|data| {
            data.iter().flat_map(|data| &data.spots).map(|spot| spot.member.clone()).enumerate().collect::<Vec<_>>()
        })
    };
    view! {
        <div hidden=move || data.with(Option::is_none)>
            <div class="map" role="group" aria-label=move || data.with(|data| data.as_ref().map(|data| format!("Map of {}. Press one to add or remove it as a premise.", data.category.plural())))
                style=move || data.with(|data| data.as_ref().map(|data| format!("height:{}px", data.size[1])))>
                <svg aria-hidden="true"><path d=ties></path></svg>
                <For each=members key=Clone::clone children=member />
            </div>
            <p class="map-key" aria-hidden="true"><span>"Barely covered"</span><i></i><span>"Well covered"</span></p>
            <p class="hint readout" aria-hidden="true">
                {live(move || pointed.get().and_then(spot).map_or("Alike things sit close together. Tap one to add or remove it as a premise.".to_owned(), |spot| induction::capitalise(&describe(&spot))))}
            </p>
        </div>
    }
}
