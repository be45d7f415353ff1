/* The size of a set of scenes on one platform: their own weights, and each asset they use once. */

#pragma once

#include "scenes/world.h"

typedef struct {
  guint64 bytes;
  guint64 *scene_bytes; /* Own weights, by index. */
  guint64 *asset_bytes;
  guint *users; /* For each asset, how many scenes of the set use it. */
} SvlFootprint;

/* Starts with the empty set. @platform may be NULL. */
void svl_footprint_init (SvlFootprint *footprint,
                         const SvlWorld *world,
                         const SvlPlatform *platform);
void svl_footprint_clear (SvlFootprint *footprint);

/* The caller keeps track of which scenes are in. Each returns by how much the size changed. */
guint64 svl_footprint_add (SvlFootprint *footprint, const SvlScene *scene);
guint64 svl_footprint_remove (SvlFootprint *footprint, const SvlScene *scene);

/* The size of @scene alone, whatever is in the set. */
guint64 svl_footprint_measure (const SvlFootprint *footprint, const SvlScene *scene);

/* What adding @scene, which is not in the set, would cost. */
guint64 svl_footprint_measure_extra (const SvlFootprint *footprint, const SvlScene *scene);

/* What removing @scene, which is in the set, would free. */
guint64 svl_footprint_measure_exclusive (const SvlFootprint *footprint, const SvlScene *scene);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlFootprint, svl_footprint_clear)
