use serde::Deserialize;
use sesamoid_lm::{Embedder, Error};

use crate::support::*;

#[test]
fn vectors_agree_with_transformers() {
    #[derive(Deserialize)]
    struct Row {
        model: String,
        texts: Vec<String>,
        starts: Vec<Vec<f64>>,
    }
    for row in reference::<Row>("vectors.jsonl") {
        let vectors = Embedder::load(&files(&row.model)).unwrap().embed(&row.texts).unwrap();
        assert_eq!(vectors.len(), row.starts.len());
        for (vector, start) in vectors.iter().zip(&row.starts) {
            for (&actual, &expected) in vector[..start.len()].iter().zip(start) {
                assert_near(actual.into(), expected, 0.0002, &row.model);
            }
        }
    }
}

#[test]
fn minilm_gives_the_known_cosine_of_horse_and_cow() {
    let embedder = Embedder::load(&files(MINI_LM)).unwrap();
    let vectors = embedder.embed(&strings(&["horse", "cow"])).unwrap();
    let cosine: f32 = vectors[0].iter().zip(&vectors[1]).map(|(horse, cow)| horse * cow).sum();
    assert_near(cosine.into(), 0.562823, 0.000005, "the cosine");
    assert_eq!(embedder.describe(), "last layer (6), mean of the tokens, scaled to unit length");
}

#[test]
fn a_text_has_the_same_vector_alone_and_among_hundreds() {
    let texts: Vec<String> = (0..418).map(|index| "killer whale"[..1 + index % 12].repeat(1 + index % 5)).collect();
    for name in [TOY_BERT, TOY_LLAMA] {
        let embedder = Embedder::load(&files(name)).unwrap();
        let together = embedder.embed(&texts).unwrap();
        assert_eq!(together.len(), texts.len());
        for (text, together) in texts.iter().zip(together).step_by(7) {
            assert_eq!(embedder.embed(std::slice::from_ref(text)).unwrap(), [together]);
        }
    }
}

#[test]
fn empty_and_overlong_texts_are_refused() {
    for name in [TOY_BERT, TOY_GPT2] {
        let embedder = Embedder::load(&files(name)).unwrap();
        assert_eq!(embedder.embed(&strings(&["cow", " "])), Err(Error::EmptyText));
        assert!(matches!(embedder.embed(&["a".repeat(200)]), Err(Error::TooLong { limit: 200, .. })));
        assert_eq!(embedder.embed(&[]), Ok(vec![]));
    }
}
