/* Marshal and pickle, which number what they share. */

#include "formats/parser.h"
#include "inspect/browse/label.h"
#include "inspect/formats/tools-catalogue.h"
#include "support/byte-cases.h"
#include "support/documents.h"
#include "support/scratch.h"

#define B TEST_BYTES

static const TestByteCase cases[] = {
  { "sets-a-use-alone", "marshal", B ("\x04\x08[\x08\x66\x06\x31@\x06@\x06"), TEST_SET, "/1", "2",
    B ("\x04\x08[\x08\x66\x06\x31\x66\x06\x32@\x06") },
  { "sets-a-first-place-alone", "marshal", B ("\x04\x08[\x08\x66\x06\x31@\x06@\x06"), TEST_SET,
    "/0", "2", B ("\x04\x08[\x08\x66\x06\x32\x66\x06\x31@\x07") },
  { "numbers-an-integer-that-has-grown", "marshal", B ("\x04\x08[\x08i\x06[\x00@\x06"), TEST_SET,
    "/0", "1073741824", B ("\x04\x08[\x08l+\x07\x00\x00\x00@[\x00@\x07") },
  { "moves-a-symbol-to-its-next-use", "marshal", B ("\x04\x08[\x08:\x06x:\x06y;\x00"), TEST_REMOVE,
    "/0", NULL, B ("\x04\x08[\x07:\x06y:\x06x") },
  { "moves-an-object-to-its-next-use", "marshal", B ("\x04\x08[\x08[\x06[\x00@\x07@\x06"),
    TEST_REMOVE, "/0", NULL, B ("\x04\x08[\x07[\x00[\x06@\x06") },
  { "moves-an-object-with-its-edits", "marshal", B ("\x04\x08[\x07o:\x06H\x06:\x07@xi\x06@\x06"),
    TEST_REMOVE, "/0", NULL, B ("\x04\x08[\x06o:\x06H\x06:\x07@xi\x07"),
    .first = { TEST_SET, "/0/x", "2" } },
  { "moves-an-edited-member-without-its-key", "marshal", B ("\x04\x08{\x07:\x06x[\x00:\x06y@\x06"),
    TEST_REMOVE, "/x", NULL, B ("\x04\x08{\x06:\x06y[\x06T"),
    .first = { TEST_APPEND, "/x", "true" } },
  { "moves-an-edited-object-out-of-one-that-moves-later", "marshal",
    B ("\x04\x08[\x08[\x06[\x06i\x06@\x07@\x06"), TEST_REMOVE, "/0", NULL,
    B ("\x04\x08[\x07[\x06i\x07[\x06@\x06"), .first = { TEST_SET, "/0/0/0", "2" } },
  { "leaves-out-what-a-moved-object-has-lost", "marshal", B ("\x04\x08[\x08[\x07[\x00T@\x06@\x07"),
    TEST_REMOVE, "/0", NULL, B ("\x04\x08[\x07[\x06T[\x00"), .first = { TEST_REMOVE, "/0/0" } },
  { "copies-the-links-within-a-copy", "marshal", B ("\x04\x08[\x06[\x07@\x06@\x00"), TEST_DUPLICATE,
    "/0", NULL, B ("\x04\x08[\x07[\x07@\x06@\x00[\x07@\x07@\x00") },
  { "numbers-a-time-after-its-zone", "marshal",
    B ("\x04\x08[\x08Iu:\x06T\x00\x06:\x06z\"\x06x@\x06@\x07"), TEST_READ, "/",
    "[ivars {\"#value\": T<bytes> \"\",\"#ivars\": {symbol \"z\": String \"x\"}},String \"x\",link \"/0\"]" },
  { "reads-the-float-of-an-old-ruby", "marshal", B ("\x04\x08[\x06\x66\x0B\x30.5\x00xy"), TEST_READ,
    "/0", "float 0.5" },
  { "tells-keys-that-are-objects-apart-by-their-order", "marshal",
    B ("\x04\x08{\x07o:\x06H\x00To;\x00\x00\x46"), TEST_REMOVE, "/<object>[1]", NULL,
    B ("\x04\x08{\x06o:\x06H\x00\x46") },
  { "takes-digits-for-a-number-key", "marshal", B ("\x04\x08{\x00"), TEST_APPEND, "/", "\"7\": 1",
    B ("\x04\x08{\x06i\x0Ci\x06") },
  { "gives-a-field-its-at-sign", "marshal", B ("\x04\x08o:\x06H\x00"), TEST_APPEND, "/",
    "\"hp\": \"x\"", B ("\x04\x08o:\x06H\x06:\x08@hp\"\x06x") },
  { "refuses-a-link-before-its-object", "marshal", B ("\x04\x08[\x06[\x00"), TEST_PREPEND, "/",
    "link \"/0\"", .refusal = "before the object" },
  { "refuses-to-replace-what-is-linked-to", "marshal", B ("\x04\x08[\x07[\x00@\x06"), TEST_REPLACE,
    "/0", "[1]", .refusal = "link to it" },
  { "numbers-a-new-document-apart", "marshal", B ("\x04\x08:\x06x\x04\x08\x46"), TEST_APPEND, "/",
    "[symbol \"x\", link \".\"]", B ("\x04\x08:\x06x\x04\x08\x46\x04\x08[\x07:\x06x@\x00") },

  { "sets-a-first-place-alone", "pickle", B ("](U\x01xq\x05h\x05h\x05\x65."), TEST_SET, "/0", "y",
    B ("](U\x01yU\x01xq\x05h\x05\x65.") },
  { "renumbers-and-measures-its-frame", "pickle",
    B ("\x80\x04\x95\x0C\x00\x00\x00\x00\x00\x00\x00](\x8C\x01x\x94]\x94h\x01\x65."), TEST_REMOVE,
    "/0", NULL, B ("\x80\x04\x95\x08\x00\x00\x00\x00\x00\x00\x00](]\x94h\x00\x65.") },
  { "moves-an-object-with-its-edits", "pickle", B ("](cm\nH\n)\x81q\x01}U\x01xK\x01sbh\x01\x65."),
    TEST_REMOVE, "/0", NULL, B ("](cm\nH\n)\x81q\x01}U\x01xK\x02sbe."),
    .first = { TEST_SET, "/0/x", "2" } },
  { "moves-an-edited-list-out-of-a-tuple-that-moves-later", "pickle",
    B ("](]q\x01\x85q\x02h\x01h\x02\x65."), TEST_REMOVE, "/0", NULL,
    B ("](]q\x01(Neh\x01\x85q\x02\x65."), .first = { TEST_APPEND, "/0/0", "null" } },
  { "refuses-to-move-a-tuple-that-was-made-to-hold-itself", "pickle",
    B ("](]q\x01\x85q\x02h\x02\x65."), TEST_REMOVE, "/0", NULL, .refusal = "before the object",
    .first = { TEST_APPEND, "/0/0", "link \"/0\"" } },
  { "widens", "pickle", B ("\x80\x02K\x01\x85."), TEST_SET, "/0", "-2147483649",
    B ("\x80\x02\x8A\x05\xFF\xFF\xFF\x7F\xFF\x85.") },
  { "stays-text", "pickle", B ("(lp0\nS'x'\np1\na."), TEST_APPEND, "/", "\"é\"",
    B ("(lp0\nS'x'\np1\naV\x5Cu00e9\na.") },
  { "gives-an-object-its-first-attribute", "pickle", B ("\x80\x02\x63m\nH\n)\x81."), TEST_APPEND,
    "/", "\"x\": true", B ("\x80\x02\x63m\nH\n)\x81}(X\x01\x00\x00\x00x\x88ub.") },
  { "names-a-key-that-is-a-shared-tuple", "pickle", B ("](K\x01K\x02\x86q\x00}h\x00Nse."),
    TEST_READ, "/1", "{literal \"[1, 2]\": null}" },
  { "only-names-what-would-be-called", "pickle", B ("cos\ngetcwd\n(S'x'\ntR."), TEST_READ, "/",
    "(\"os.getcwd()\") {\"#args\": tuple [str \"x\"]}" },
  { "reads-an-old-style-instance", "pickle", B ("(im\nH\n(dS'x'\nI01\nsb."), TEST_READ, "/",
    "(\"m.H (old-style)\") {\"x\": true}" },
  { "reads-a-tuple-that-holds-itself", "pickle", B ("]q\x00h\x00\x85q\x01\x61\x30h\x01."),
    TEST_READ, "/", "steps [[tuple [link \"/0\"]],link \"/0/0\"]" },
  { "keeps-a-link-to-a-state", "pickle", B ("](cm\nH\n)\x81}q\x01\x62h\x01\x65."), TEST_REMOVE,
    "/1", NULL, .refusal = "part of another object" },
  { "keeps-the-last-attribute-of-a-list", "pickle",
    B ("crenpy.python\nRevertableList\n)\x81Na}U\x01xNsb."), TEST_REMOVE, "/#state/x", NULL,
    .refusal = "last attribute" },
  { "keeps-the-last-item-of-an-object", "pickle", B ("cm\nH\n)\x81Na."), TEST_REMOVE, "/#items/0",
    NULL, .refusal = "stores no empty" },
  { "keeps-its-documents", "pickle", B ("\x80\x02N.\x80\x02N."), TEST_REMOVE, "/0", NULL,
    .refusal = "one after the other" },
  { "keeps-the-arguments-of-a-call", "pickle", B ("cm\nf\nK\x01\x85R."), TEST_REMOVE, "/#args/0",
    NULL, .refusal = "prescribes" },
};

static void
test_an_id_labels_only_one_of_several_of_a_class (void)
{
  g_autoptr (SvlDocument) document = svl_parse_as (
    svl_find_format ("marshal"),
    B ("\x04\x08[\x08o:\x06P\x06:\x0A@x_idi\x00o:\x06H\x06;\x06i\x06o;\x07\x06;\x06i\x07"), NULL);

  g_assert_cmpuint (svl_node_find_label (document, test_find (document, "/0")), ==, SVL_NO_NODE);
  g_assert_cmpuint (svl_node_find_label (document, test_find (document, "/2")), ==,
                    test_find (document, "/2/x_id"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_byte_cases (cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/marshal/an-id-labels-only-one-of-several-of-a-class",
                   test_an_id_labels_only_one_of_several_of_a_class);
  return g_test_run ();
}
