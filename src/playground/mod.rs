//! What the browser playground asks of the library. No part of the public API.
