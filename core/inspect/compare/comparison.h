/* What differs between two saves, an old one and a new one.
 *
 * Entities are matched by id wherever they stand, fields by name, and the other items of a list by
 * content and order. The order of entities, and of fields with different names, is no change.
 * A comparison is immutable and counted, so any thread may read it. */

#pragma once

#include "inspect/references/references.h"

typedef struct _SvlComparison SvlComparison;

typedef enum {
  SVL_OLD,
  SVL_NEW,
} SvlSide;

typedef enum {
  SVL_DIFFERENCE_CHANGED,
  SVL_DIFFERENCE_ADDED,
  SVL_DIFFERENCE_REMOVED,
  SVL_DIFFERENCE_MOVED, /* An entity has another parent or name. What changed in it is listed too.
                         */
} SvlDifferenceKind;

/* What lies within an added or removed node is not listed, except for entities that moved. */
typedef struct {
  SvlDifferenceKind kind;
  SvlNode nodes[2]; /* By SvlSide. SVL_NO_NODE on the side that lacks it. */
  SvlNode place;    /* In the new save: the node, or what it was removed from. */
} SvlDifference;

/* Positions in the list of differences, from @start up to @end. */
typedef struct {
  guint32 start;
  guint32 end;
} SvlDifferenceRange;

/* Compares the documents of two analyses. It leaves out the noise that the rules of either name,
 * and the patterns in @ignored, which may be NULL. Fails if one of those is not a pattern, or if
 * one save is XML and the other is not. */
SvlComparison *svl_comparison_new (SvlReferences *old,
                                   SvlReferences *new,
                                   const char *const *ignored,
                                   const SvlProgress *progress,
                                   GError **error);
SvlComparison *svl_comparison_ref (SvlComparison *comparison);
void svl_comparison_unref (SvlComparison *comparison);

SvlDocument *svl_comparison_get_document (const SvlComparison *comparison, SvlSide side);
SvlReferences *svl_comparison_get_references (const SvlComparison *comparison, SvlSide side);

/* The whole list, in the new save's order of places. */
const SvlDifference *svl_comparison_get_differences (const SvlComparison *comparison,
                                                     guint32 *count);

/* Their places, each once, as an array of SvlNode. */
GArray *svl_comparison_list_places (const SvlComparison *comparison);

/* These two take a node of the new save. The first gives the differences whose place is @node, and
 * the second adds those within it. */
SvlDifferenceRange svl_comparison_find_at (const SvlComparison *comparison, SvlNode node);
SvlDifferenceRange svl_comparison_find_within (const SvlComparison *comparison, SvlNode node);

/* Such as "changed". */
const char *svl_difference_kind_get_name (SvlDifferenceKind kind);
/* The same as a translated word. */
const char *svl_difference_kind_get_title (SvlDifferenceKind kind);

/* Its path in the new save, or in the old one if it was removed. */
char *svl_comparison_dup_path (const SvlComparison *comparison, const SvlDifference *difference);

/* One short line on what a difference has on @side: a value, a container's label or source, or the
 * place of what moved. NULL if that side has nothing. */
char *svl_comparison_dup_preview (const SvlComparison *comparison,
                                  const SvlDifference *difference,
                                  SvlSide side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlComparison, svl_comparison_unref)
