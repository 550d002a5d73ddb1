//! Seeded puzzles made to order.
