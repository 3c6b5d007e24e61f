//! Model back ends, the answer cache, limits and HTTP routes.
