/* Pairs entities by id. The two saves were analysed apart, so one may have taken for ids what the
 * other did not, and their id spaces need not agree. Entities are therefore matched within one
 * field first, and then within one space. Where an id cannot tell which is which, the entity is
 * left to be matched by content like any other node. */

#include <xxhash.h>

#include "inspect/compare/matching.h"

typedef enum {
  WITHIN_FIELD,
  WITHIN_SPACE,
} Scope;

typedef struct {
  SvlMatchSide *side;
  const SvlEntity *entities;
  const SvlField *fields;
  const SvlIdSpace *spaces;
  guint32 n_entities;
  guint32 n_fields;
} Cast;

static gboolean
is_renumbered (const Cast *cast, const SvlEntity *entity)
{
  return entity->field == SVL_NO_INDEX || cast->spaces[entity->space].renumbered;
}

/* Whether @entity has a lasting id, and is yet to be paired. */
static gboolean
is_waiting (const Cast *cast, const SvlEntity *entity)
{
  return cast->side->roles[entity->node] & SVL_ROLE_UNORDERED && !is_renumbered (cast, entity) &&
         cast->side->partners[entity->node] == SVL_NO_NODE;
}

static void
give_roles (const Cast *cast)
{
  guint8 *roles = cast->side->roles;
  guint32 n_references;
  const SvlReference *references = svl_references_get_all (cast->side->references, &n_references);

  for (const SvlEntity *entity = cast->entities; entity < cast->entities + cast->n_entities;
       entity++) {
    if (!is_renumbered (cast, entity)) {
      if (!(roles[entity->node] & SVL_ROLE_IGNORED) &&
          entity->node != svl_document_get_root (cast->side->document))
        roles[entity->node] |= SVL_ROLE_UNORDERED;
    } else if (entity->id_node != SVL_NO_NODE) {
      roles[entity->id_node] |= SVL_ROLE_UNSTABLE;
    }
  }

  for (guint32 i = 0; i < n_references; i++)
    if (references[i].target != SVL_NO_INDEX && !references[i].is_key &&
        !cast->fields[references[i].field].is_packed &&
        is_renumbered (cast, &cast->entities[references[i].target]))
      roles[references[i].node] |= SVL_ROLE_UNSTABLE;
}

static SvlDigestSlot *
find_slot (const SvlDigestTable *table, const Cast *cast, const SvlEntity *entity, Scope scope)
{
  const char *within = scope == WITHIN_FIELD ? cast->fields[entity->field].pattern
                                             : cast->spaces[entity->space].name;

  return svl_digest_table_find (
    table,
    XXH3_64bits_withSeed (entity->id, strlen (entity->id), XXH3_64bits (within, strlen (within))));
}

static void
pair_within (SvlMatching *matching, const Cast *casts, Scope scope)
{
  g_auto (SvlDigestTable) table = { 0 };

  svl_digest_table_reset (&table, (gsize) casts[SVL_OLD].n_entities + casts[SVL_NEW].n_entities);
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    for (guint32 i = 0; i < casts[side].n_entities; i++) {
      const SvlEntity *entity = &casts[side].entities[i];
      SvlDigestSlot *slot;

      if (!is_waiting (&casts[side], entity))
        continue;
      slot = find_slot (&table, &casts[side], entity, scope);
      slot->counts[side]++;
      slot->items[side] = entity->node;
    }
  }

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    for (guint32 i = 0; i < casts[side].n_entities; i++) {
      const SvlEntity *entity = &casts[side].entities[i];
      const SvlDigestSlot *slot;

      if (!is_waiting (&casts[side], entity))
        continue;
      slot = find_slot (&table, &casts[side], entity, scope);
      if (slot->counts[SVL_OLD] == 0 || slot->counts[SVL_NEW] == 0)
        continue;
      if (slot->counts[SVL_OLD] == 1 && slot->counts[SVL_NEW] == 1)
        svl_matching_pair (matching, slot->items[SVL_OLD], slot->items[SVL_NEW]);
      else
        casts[side].side->roles[entity->node] &= (guint8) ~SVL_ROLE_UNORDERED;
    }
  }
}

/* An unpaired id shows that an entity came or went only if its field holds ids in both saves, and
 * more than one in either: the only <game> is the same game, whatever its id. */
static void
release_unproven (const Cast *cast, const Cast *other)
{
  g_autoptr (GHashTable) other_fields = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < other->n_fields; i++)
    if (other->fields[i].role == SVL_FIELD_ID)
      g_hash_table_insert (other_fields, (gpointer) other->fields[i].pattern,
                           (gpointer) &other->fields[i]);

  for (const SvlEntity *entity = cast->entities; entity < cast->entities + cast->n_entities;
       entity++) {
    const SvlField *theirs;

    if (!is_waiting (cast, entity))
      continue;
    theirs = g_hash_table_lookup (other_fields, cast->fields[entity->field].pattern);
    if (!theirs || (theirs->count == 1 && cast->fields[entity->field].count == 1))
      cast->side->roles[entity->node] &= (guint8) ~SVL_ROLE_UNORDERED;
  }
}

void
svl_match_entities (SvlMatching *matching)
{
  Cast casts[2];

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    const SvlReferences *references = matching->sides[side].references;
    Cast *cast = &casts[side];

    cast->side = &matching->sides[side];
    cast->entities = svl_references_get_entities (references, &cast->n_entities);
    cast->fields = svl_references_get_fields (references, &cast->n_fields);
    cast->spaces = svl_references_get_spaces (references, NULL);
    give_roles (cast);
  }

  pair_within (matching, casts, WITHIN_FIELD);
  pair_within (matching, casts, WITHIN_SPACE);
  release_unproven (&casts[SVL_OLD], &casts[SVL_NEW]);
  release_unproven (&casts[SVL_NEW], &casts[SVL_OLD]);
}
