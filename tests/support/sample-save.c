#include "support/sample-save.h"
#include "support/dice.h"
#include "support/scratch.h"

#define FIRST_ID 500
#define ID_STRIDE 7

typedef struct {
  GString *out;
  GRand *rand;
  gboolean xml;
  guint n_creatures;
} Maker;

static const char *const species[] = { "badger", "heron", "otter", "stoat", "trader", "wisp" };
static const char *const goods[] = { "acorn", "lantern", "net", "pearl", "reed", "salt", "twine" };
static const char *const moods[] = { "calm", "hungry", "wary" };

static guint
pick_id (Maker *maker)
{
  return FIRST_ID + ID_STRIDE * test_roll (maker->rand, maker->n_creatures);
}

static void
add_vector (Maker *maker, const char *name, double span)
{
  g_string_append_printf (maker->out, maker->xml ? "      <%s" : "\"%s\": {", name);
  for (const char *axis = "xyz"; *axis; axis++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd (digits, sizeof digits, "%.4f", g_rand_double_range (maker->rand, -span, span));
    if (maker->xml)
      g_string_append_printf (maker->out, " %c=\"%s\"%s", *axis, digits, axis[1] ? "" : " />\n");
    else
      g_string_append_printf (maker->out, "\"%c\": %s%s", *axis, digits, axis[1] ? ", " : "}, ");
  }
}

static void
add_pack (Maker *maker, guint id)
{
  guint n_goods = test_roll (maker->rand, 5);

  g_string_append (maker->out, maker->xml ? "      <pack>\n" : "\"pack\": [");
  for (guint i = 0; i < n_goods; i++) {
    const char *good = TEST_PICK (maker->rand, goods);

    g_string_append (maker->out, maker->xml || i == 0 ? "" : ", ");
    g_string_append_printf (maker->out,
                            maker->xml
                              ? "        <good kind=\"%s\" amount=\"%u\" holder=\"%u\" />\n"
                              : "{\"kind\": \"%s\", \"amount\": %u, \"holder\": %u}",
                            good, 1 + test_roll (maker->rand, 30), id);
  }
  g_string_append (maker->out, maker->xml ? "      </pack>\n" : "]");
}

static void
add_creature (Maker *maker, guint index)
{
  guint id = FIRST_ID + ID_STRIDE * index;
  const char *kind = TEST_PICK (maker->rand, species);
  const char *awake = test_roll (maker->rand, 8) ? "true" : "false";
  guint serial = test_roll (maker->rand, 100000);
  guint vigour = test_roll (maker->rand, 81);

  g_string_append (maker->out, maker->xml || index == 0 ? "" : ", ");
  g_string_append_printf (
    maker->out,
    maker->xml ? "    <creature id=\"%u\" species=\"%s\" awake=\"%s\">\n      <name>%s %u</name>\n"
               : "{\"id\": %u, \"species\": \"%s\", \"awake\": %s, \"name\": \"%s %u\", ",
    id, kind, awake, kind, serial);
  add_vector (maker, "place", 2000);
  add_vector (maker, "heading", 1);
  g_string_append_printf (
    maker->out,
    maker->xml
      ? "      <vigour>\n        <now>%u</now>\n        <limit>80</limit>\n      </vigour>\n      <coins>%u</coins>\n"
      : "\"vigour\": {\"now\": %u, \"limit\": 80}, \"coins\": %u, ",
    vigour, FIRST_ID + test_roll (maker->rand, ID_STRIDE * maker->n_creatures));
  add_pack (maker, id);

  if (test_roll (maker->rand, 2)) {
    const char *mood = TEST_PICK (maker->rand, moods);

    g_string_append_printf (
      maker->out,
      maker->xml ? "      <mind mood=\"%s\">\n        <leader>%u</leader>\n      </mind>\n"
                 : ", \"mind\": {\"mood\": \"%s\", \"leader\": %u}",
      mood, pick_id (maker));
  }
  g_string_append (maker->out, maker->xml ? "    </creature>\n" : "}");
}

GString *
test_make_save (SvlPathStyle syntax, guint n_creatures, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Maker maker = { g_string_new (NULL), rand, syntax == SVL_PATHS_XML, n_creatures };

  g_string_append_printf (
    maker.out,
    maker.xml
      ? "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<save>\n  <clock seed=\"%u\" day=\"17\" />\n  <creatures>\n"
      : "{\"clock\": {\"seed\": %u, \"day\": 17}, \"creatures\": [",
    seed);
  for (guint i = 0; i < n_creatures; i++)
    add_creature (&maker, i);

  g_string_append (maker.out, maker.xml ? "  </creatures>\n  <errands>\n" : "], \"errands\": [");
  for (guint i = 0; i < n_creatures / 50; i++) {
    g_string_append (maker.out, maker.xml || i == 0 ? "" : ", ");
    g_string_append_printf (maker.out,
                            maker.xml ? "    <errand id=\"e%u\" patron=\"%u\" />\n"
                                      : "{\"id\": \"e%u\", \"patron\": %u}",
                            i, pick_id (&maker));
  }
  g_string_append (maker.out, maker.xml ? "  </errands>\n</save>\n" : "]}");
  return maker.out;
}

const char *
test_write_save (const char *name, SvlPathStyle syntax, guint n_creatures)
{
  g_autoptr (GString) text = test_make_save (syntax, n_creatures, 1);

  return test_write (name, text->str);
}

void
test_add_for_both_syntaxes (const char *name, GTestDataFunc test)
{
  g_autofree char *xml = g_strconcat (name, "/xml", NULL);
  g_autofree char *json = g_strconcat (name, "/json", NULL);

  g_test_add_data_func (xml, GUINT_TO_POINTER (SVL_PATHS_XML), test);
  g_test_add_data_func (json, GUINT_TO_POINTER (SVL_PATHS_POINTER), test);
}
