//! What Void and Urban War truly share.
