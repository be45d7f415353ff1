/* What the sources of advice share. Each one offers what it finds, and advice.c picks the best. */

#pragma once

#include "inspect/digests/digests.h"
#include "inspect/paths/look-ahead.h"
#include "inspect/sizes/advice.h"

typedef struct {
  const SvlSizes *sizes;
  const SvlDocument *document;
  const guint64 *digests; /* NULL if the stored bytes of the nodes are compared instead. */
  gint64 least_saving;    /* Anything smaller is not worth a line. */
  SvlDigestTable table;
  GString *scratch;
  GArray *offers;
} SvlAdviser;

/* The nodes of one pattern. */
typedef struct {
  SvlPatternId id;
  const SvlNode *nodes;
  guint32 count;
  guint32 n_parents; /* How many nodes the parent pattern has. */
} SvlPatternNodes;

/* The node at @position, for a loop that reads each in turn. */
static inline SvlNode
svl_adviser_visit (const SvlAdviser *adviser, const SvlPatternNodes *column, guint32 position)
{
  svl_nodes_look_ahead (adviser->document, column->nodes, column->count, position);
  if (adviser->digests && position + SVL_LOOK_AHEAD < column->count)
    __builtin_prefetch (&adviser->digests[column->nodes[position + SVL_LOOK_AHEAD]]);
  return column->nodes[position];
}

/* A long column is first judged by a sample, which spares reading most of them whole. */
#define SVL_ADVICE_SAMPLE 256

/* Node @index of the sample of @column, which has MIN (count, SVL_ADVICE_SAMPLE). They are spread
 * evenly but without a period, which the column might share. */
static inline SvlNode
svl_adviser_sample (const SvlPatternNodes *column, guint32 index)
{
  if (column->count <= SVL_ADVICE_SAMPLE)
    return column->nodes[index];
  return column->nodes[(guint64) (index * 2654435761U) * column->count >> 32];
}

/* Equal for the nodes of one pattern that have the same name and content. */
guint64 svl_adviser_digest (const SvlAdviser *adviser, SvlNode node);

/* @saving may be negative. */
void svl_adviser_offer (SvlAdviser *adviser,
                        SvlAdviceKind kind,
                        SvlPatternId pattern,
                        gint64 saving,
                        const char *format,
                        ...) G_GNUC_PRINTF (5, 6);

/* What saving @bytes of the document that @node belongs to saves in the outermost. */
gint64 svl_adviser_scale (const SvlAdviser *adviser, SvlNode node, gint64 bytes);
/* The bytes that stand around the value of @node because it is a string: 2 or 0. */
gint64 svl_adviser_count_quotes (SvlAdviser *adviser, SvlNode node);

/* For a sentence: what the nodes of @column are called, and the start of what is in @node. */
char *svl_adviser_dup_field (const SvlAdviser *adviser, const SvlPatternNodes *column);
char *svl_adviser_dup_value (SvlAdviser *adviser, SvlNode node);

/* Constant fields, defaults, duplicated subtrees and tables of strings. */
void svl_advise_on_repeats (SvlAdviser *adviser, const SvlPatternNodes *column);
void svl_advise_on_pairs (SvlAdviser *adviser, const SvlPatternNodes *column);
void svl_advise_on_digits (SvlAdviser *adviser, const SvlPatternNodes *column);
/* The nodes of @column are the roots of documents. */
void svl_advise_on_whitespace (SvlAdviser *adviser, const SvlPatternNodes *column);

gboolean svl_advise_on_compression (SvlAdviser *adviser, GError **error);
