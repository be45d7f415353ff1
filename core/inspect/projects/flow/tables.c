/* Lists and dictionaries, on lists of possible values. */

#include "inspect/projects/flow/flow-private.h"

static gboolean
selects_one (const SvlTerm *key)
{
  return key->kind == SVL_TERM_NUMBER ||
         (key->kind == SVL_TERM_TEXT && !strpbrk (key->text, SVL_ANY_PART SVL_COUNTED_PART));
}

static gboolean
is_counted (const SvlTerm *key)
{
  return key->kind == SVL_TERM_COUNTER ||
         (key->kind == SVL_TERM_TEXT && strstr (key->text, SVL_COUNTED_PART));
}

/* The items of a typed list are of its type. */
static const SvlTerm *
get_item (SvlPlay *play, const SvlTerm *table, const SvlFlowField *field)
{
  SvlTerm item;

  if (!table->text || !field->value || field->value->kind != SVL_TERM_TABLE || field->value->next)
    return field->value;
  item = *field->value;
  item.text = table->text;
  return svl_play_value (play, item);
}

static const SvlTerm *
add_items (SvlPlay *play, const SvlTerm *items, const SvlTerm *table, const SvlTerm *key)
{
  guint position = 0;

  for (const SvlFlowField *field = table->fields; field; field = field->next) {
    SvlTerm source = { .flags = (guint8) (table->flags | (key->flags & ~SVL_TERM_COMPUTED)),
                       .rank = table->rank };

    play->steps++;
    position++;
    if (key->kind == SVL_TERM_NUMBER && key->number < 0 && field->index >= 0) {
      if (key->number != -1 || field->next || field->index + 1 != (int) position)
        continue;
    } else if (selects_one (key) && (field->key || field->index >= 0)) {
      if (!(field->key && field->key == key->text) &&
          !(key->kind == SVL_TERM_NUMBER && field->index == key->number))
        continue;
    } else {
      source.flags |= table->fields->next ? SVL_TERM_WEAK : SVL_TERM_UNSURE;
      source.rank = is_counted (key) ? table->rank * 1000 + position : table->rank;
    }
    items = svl_value_join_from (&play->arena, items, get_item (play, table, field), &source);
  }
  return items;
}

/* A type stands for its objects, so a list of them that nothing is known of is those objects. */
const SvlTerm *
svl_value_index (SvlPlay *play, const SvlTerm *tables, const SvlTerm *keys)
{
  const SvlTerm *items = NULL;

  for (const SvlTerm *table = tables; table; table = table->next) {
    if (table->kind != SVL_TERM_TABLE) {
      items =
        svl_value_add (&play->arena, items, table->kind == SVL_TERM_OBJECT ? *table : svl_any_term);
      continue;
    }
    for (const SvlTerm *key = keys ? keys : SVL_ANY; key; key = key->next)
      if (play->steps < play->last_step)
        items = add_items (play, items, table, key);
  }
  return items ? items : SVL_ANY;
}

const SvlTerm *
svl_value_get_keys (SvlPlay *play, const SvlTerm *tables)
{
  const SvlTerm *keys = NULL;

  for (const SvlTerm *table = tables; table; table = table->next) {
    for (const SvlFlowField *field = table->kind == SVL_TERM_TABLE ? table->fields : NULL; field;
         field = field->next) {
      SvlTerm key = svl_term_derive (field->value ? field->value : table,
                                     field->index >= 0 ? SVL_TERM_NUMBER : SVL_TERM_TEXT);

      key.flags |= SVL_TERM_WEAK;
      key.text = field->key;
      key.number = MAX (field->index, 0);
      keys =
        svl_value_add (&play->arena, keys, field->key || field->index >= 0 ? key : svl_any_term);
    }
  }
  return keys ? keys : SVL_ANY;
}

const SvlTerm *
svl_value_wrap (SvlPlay *play, const SvlTerm *keys, const SvlTerm *value)
{
  gboolean is_plain = keys && !keys->next && selects_one (keys);
  SvlFlowField *field;

  svl_fields_append (&play->arena, &field, is_plain ? keys->text : NULL,
                     is_plain && keys->kind == SVL_TERM_NUMBER ? MAX (keys->number, -1) : -1,
                     value);
  return svl_play_value (play, svl_term_of_table (field));
}
