/* A place is tried by parsing the rest of the text from there, inside the containers that were open
 * at the tear. It is safe if that closes every one of them exactly at the end of the file, and what
 * it finds belongs in its container. If the rest is damaged again, nesting proves nothing, and only
 * an item that starts like the one before it in a list will do. */

#include "inspect/repair/resume.h"

#include "formats/parser.h"
#include "inspect/browse/sections.h"

/* Each trial may parse all the rest, so their number is bounded. */
#define MOST_TRIALS 400

/* Random bytes seldom go this long without a control character. */
#define CLEAN_LENGTH 48

typedef struct {
  const SvlDocument *document;
  SvlText text;
  const SvlTear *tear;
  guint n_trials;
} Search;

typedef enum {
  VERDICT_UNSAFE,
  VERDICT_LIKE_ITEM,
  VERDICT_WHOLE,
} Verdict;

gboolean
svl_text_starts_clean (SvlText text)
{
  for (gsize i = 0; i < MIN (text.length, CLEAN_LENGTH); i++)
    if ((guchar) text.data[i] < ' ' && !svl_is_space (text.data[i]))
      return FALSE;
  return TRUE;
}

/* The next offset at which a node could start, or 0. */
static gsize
find_candidate (const Search *search, gsize from)
{
  SvlText text = search->text;

  for (gsize start; (start = search->tear->mending->find_start (text, from)) > 0; from = start + 1)
    if (start > svl_document_get_damage (search->document)->offset &&
        svl_text_starts_clean ((SvlText){ text.data + start, text.length - start }))
      return start;
  return 0;
}

/* In the result, the container at each level is the node of that number. */
static SvlDocument *
parse_in_context (const Search *search, guint n_open, gsize offset, gsize *context_length)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint level = 0; level < n_open; level++)
    search->tear->mending->append_opener (search->document, svl_tear_get_open (search->tear, level),
                                          text);

  *context_length = text->len;
  svl_append_text (text, (SvlText){ search->text.data + offset, search->text.length - offset });
  return svl_parse_like (search->document, svl_text_of_string (text), NULL);
}

static gboolean
starts_alike (const SvlDocument *a, SvlNode in_a, const SvlDocument *b, SvlNode in_b)
{
  SvlNode first_a = svl_node_get_first_child (a, in_a),
          first_b = svl_node_get_first_child (b, in_b);

  if (svl_node_get_kind (a, in_a) != svl_node_get_kind (b, in_b) ||
      !svl_text_equal (svl_node_get_name (a, in_a), svl_node_get_name (b, in_b)))
    return FALSE;
  if (first_a == SVL_NO_NODE || first_b == SVL_NO_NODE)
    return first_a == first_b;
  return svl_text_equal (svl_node_get_name (a, first_a), svl_node_get_name (b, first_b));
}

/* Whether @item, of @trial, is like one of the children that @container has already. */
static gboolean
has_like_child (const Search *search, SvlNode container, const SvlDocument *trial, SvlNode item)
{
  SVL_FOREACH_CHILD (child, search->document, container)
    if (starts_alike (search->document, child, trial, item))
      return TRUE;
  return FALSE;
}

/* A field that is there twice shows that two containers have run together. Where keys may repeat,
 * that holds only of a value whose key has not repeated so far. */
static gboolean
repeats_a_field (const Search *search,
                 SvlNode container,
                 const SvlDocument *trial,
                 SvlNode in_trial)
{
  const SvlDocument *document = search->document;
  g_autofree guint8 *seen = g_new0 (guint8, svl_document_get_name_limit (document));
  gboolean may_repeat = svl_node_may_repeat_keys (document, container);

  SVL_FOREACH_CHILD (child, document, container)
    if (child != search->tear->dropped && svl_node_get_kind (document, child) != SVL_NODE_ATTRIBUTE)
      seen[svl_node_get_name_id (document, child)] =
        !may_repeat ||
        (svl_node_has_value (document, child) && svl_node_get_occurrence (document, child) == 0);

  seen[SVL_NO_NAME] = FALSE;
  SVL_FOREACH_CHILD (child, trial, in_trial)
    if (seen[svl_document_find_name (document, svl_node_get_name (trial, child))])
      return TRUE;
  return FALSE;
}

static Verdict
judge (const Search *search, guint n_open, const SvlDocument *trial, SvlText damaged)
{
  SvlNode container = svl_tear_get_open (search->tear, n_open - 1);
  SvlNode item = svl_node_get_first_child (trial, n_open - 1);
  const SvlDamage *damage = svl_document_get_damage (trial);
  gboolean is_like = item != SVL_NO_NODE && has_like_child (search, container, trial, item);
  SvlNodeKind kind = svl_node_get_kind (search->document, container);

  if (item == SVL_NO_NODE)
    return VERDICT_UNSAFE;

  if (!damage) {
    if ((kind != SVL_NODE_ARRAY && svl_node_may_repeat_keys (search->document, container)) ||
        (kind == SVL_NODE_ARRAY ? is_like
                                : !repeats_a_field (search, container, trial, n_open - 1)))
      return VERDICT_WHOLE;
    return VERDICT_UNSAFE;
  }

  /* Damage at a closing tag or bracket is this place's own fault: it lies at another depth. */
  if (damage->node == SVL_NO_NODE || svl_node_is_within (trial, damage->node, item) ||
      search->tear->mending->is_out_of_place (damaged))
    return VERDICT_UNSAFE;
  return is_like && kind != SVL_NODE_OBJECT && svl_node_is_list (search->document, container)
           ? VERDICT_LIKE_ITEM
           : VERDICT_UNSAFE;
}

/* Moves @next past the text that needs no other trial: the siblings that start at @offset. */
static Verdict
try_place (Search *search, guint n_open, gsize offset, gsize *next)
{
  gsize context;
  g_autoptr (SvlDocument) trial = parse_in_context (search, n_open, offset, &context);
  const SvlDamage *damage = trial ? svl_document_get_damage (trial) : NULL;
  gsize end;

  search->n_trials++;
  if (!trial || svl_document_get_node_limit (trial) < n_open)
    return VERDICT_UNSAFE;

  end = svl_node_get_offset (trial, n_open - 1) + svl_node_get_size (trial, n_open - 1);
  if (!damage || damage->node == SVL_NO_NODE ||
      !svl_node_is_within (trial, damage->node, n_open - 1) || damage->kind == SVL_DAMAGE_MALFORMED)
    *next = MAX (*next, end + offset - MIN (context, end));

  end = damage ? MIN (damage->offset - MIN (context, damage->offset) + offset, search->text.length)
               : search->text.length;
  return judge (search, n_open, trial,
                (SvlText){ search->text.data + end, search->text.length - end });
}

gboolean
svl_resumption_find (SvlResumption *resumption,
                     const SvlDocument *document,
                     SvlText text,
                     const SvlTear *tear,
                     const SvlProgress *progress,
                     GError **error)
{
  Search search = { document, text, tear, 0 };
  gsize offset = svl_document_get_damage (document)->offset;

  *resumption = (SvlResumption){ 0 };
  if (tear->mending->find_whole_record) {
    offset = tear->dropped != SVL_NO_NODE ? svl_node_get_offset (document, tear->dropped) : offset;
    resumption->offset = tear->mending->find_whole_record (text, offset);
    resumption->n_open = resumption->offset > 0;
    return TRUE;
  }

  offset = find_candidate (&search, offset);
  while (offset > 0 && tear->open->len > 0 && search.n_trials < MOST_TRIALS) {
    gsize next = offset + 1;

    for (guint n_open = tear->open->len; n_open > 0 && search.n_trials < MOST_TRIALS; n_open--) {
      Verdict verdict;

      if (!svl_progress_update (progress, (double) offset / (double) text.length, error))
        return FALSE;

      if (tear->mending->may_continue &&
          !tear->mending->may_continue (document, svl_tear_get_open (tear, n_open - 1),
                                        (SvlText){ text.data + offset, text.length - offset }))
        continue;

      verdict = try_place (&search, n_open, offset, &next);
      if (verdict == VERDICT_WHOLE || (verdict == VERDICT_LIKE_ITEM && resumption->offset == 0))
        *resumption = (SvlResumption){ offset, n_open };
      if (verdict == VERDICT_WHOLE)
        break;
    }
    offset = resumption->offset > 0 ? 0 : find_candidate (&search, next);
  }
  return TRUE;
}
