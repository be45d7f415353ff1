#include "inspect/repair/repair.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/edit/edit.h"
#include "inspect/references/problems.h"
#include "inspect/repair/gaps.h"
#include "inspect/repair/mend-text.h"
#include "inspect/repair/reseal.h"
#include "inspect/repair/summary.h"
#include "inspect/repair/take-missing.h"
#include "inspect/repair/tear.h"

static void
clear_loss (gpointer data)
{
  SvlRepairLoss *loss = data;

  g_free (loss->path);
  g_free (loss->message);
}

static void
clear_mend (gpointer data)
{
  g_free (((SvlRepairMend *) data)->path);
}

static void
clear_list (gpointer data)
{
  g_free (((SvlRepairList *) data)->path);
}

/* Where in them the gaps lie is only known if the save was cut. */
static void
add_gaps_with_ancestors (SvlRepair *repair, SvlNode innermost, gboolean is_cut)
{
  g_autoptr (GArray) chain = svl_node_list_lineage (repair->document, innermost);
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (repair->document);

  for (guint i = 0; i < chain->len; i++) {
    SvlGaps *gaps = svl_gaps_list_get (
      repair->gaps, svl_path_printer_print (printer, g_array_index (chain, SvlNode, i)));

    if (is_cut && !gaps->is_cut)
      g_array_append_vals (gaps->places, &(guint){ G_MAXUINT }, 1);
    gaps->is_cut = is_cut;
  }
}

/* A binary save decodes to all of it that is intact, which leaves only its torn records to drop. */
static void
mend_binary (SvlRepair *repair, const SvlBinarySave *binary, const SvlDamage *damage)
{
  g_auto (GStrv) descriptions = svl_binary_save_list_losses (binary, repair->document, G_MAXUINT);
  g_autoptr (SvlEdit) edit = svl_edit_new (repair->document);

  for (guint i = 0; descriptions[i]; i++) {
    SvlNode parent = g_array_index (binary->decoded.losses, SvlLoss, i).parent;
    SvlNode container = parent == SVL_NO_NODE ? svl_document_get_root (repair->document) : parent;
    SvlNode record = svl_node_find_torn_record (repair->document, container);
    SvlRepairLoss loss = { .offset = damage->offset,
                           .resumed = damage->kind == SVL_DAMAGE_MALFORMED };

    if (record != SVL_NO_NODE && !svl_edit_remove (edit, record, NULL))
      continue;

    loss.path = svl_node_dup_path (repair->document, record != SVL_NO_NODE ? record : container);
    if (record != SVL_NO_NODE)
      loss.message = g_strdup_printf (_ ("%s is incomplete and is left out."), loss.path);
    else
      loss.message = g_strdup_printf (_ ("%s is lost."), descriptions[i]);
    g_array_append_val (repair->losses, loss);
    add_gaps_with_ancestors (
      repair, record != SVL_NO_NODE ? svl_node_get_parent (repair->document, record) : container,
      !loss.resumed);
    repair->is_extent_unknown = TRUE;
  }

  svl_document_unref (repair->document);
  repair->document = svl_edit_commit (edit);
}

static gboolean
mend (SvlRepair *repair, SvlSaveFile *file, const SvlProgress *progress, GError **error)
{
  double size = (double) svl_document_get_size (repair->document);

  if (svl_save_file_is_folder (file))
    return svl_save_file_check_editable (file, error);
  if (svl_save_file_get_binary (file) && svl_save_file_get_damage (file))
    mend_binary (repair, svl_save_file_get_binary (file), svl_save_file_get_damage (file));

  if (!svl_repair_mend_text (repair, svl_document_get_mending (repair->document), progress, error))
    return svl_prefix_place (error, svl_save_file_get_path (file), 0);

  for (guint i = 0; i < repair->losses->len; i++)
    repair->lost_share += (double) g_array_index (repair->losses, SvlRepairLoss, i).bytes / size;
  svl_repair_find_short_lists (repair);
  return TRUE;
}

static gboolean
conclude (SvlRepair *repair, SvlSaveFile *file, SvlSaveFile *older, GError **error)
{
  if (!svl_save_file_get_damage (file))
    return TRUE;

  svl_repair_summarize (repair, svl_save_file_get_damage (file), older != NULL);
  for (const char *const *warning = svl_save_file_get_warnings (file); *warning; warning++)
    g_ptr_array_add (repair->summary, g_strdup (*warning));
  return svl_repair_reseal (repair, older ? svl_save_file_get_document (older) : NULL, error) ||
         svl_prefix_place (error, svl_save_file_get_path (file), 0);
}

static gboolean
find_dangling (SvlRepair *repair, SvlRules *rules, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlReferences) references =
    svl_references_new (repair->document, rules, progress, error);
  g_autoptr (GPtrArray) groups =
    references ? svl_references_list_problems (references, SVL_PROBLEM_DANGLING) : NULL;

  for (guint i = 0; groups && i < groups->len; i++) {
    const SvlProblemGroup *group = g_ptr_array_index (groups, i);

    if (!group->allowed_by) {
      SvlRepairDangling field = {
        g_strdup (svl_references_get_fields (references, NULL)[group->field].pattern),
        g_array_ref (group->nodes)
      };

      g_array_append_val (repair->dangling, field);
    }
  }
  return groups != NULL;
}

static void
clear_dangling (gpointer data)
{
  SvlRepairDangling *field = data;

  g_free (field->pattern);
  g_array_unref (field->nodes);
}

static GArray *
new_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

SvlRepair *
svl_repair_new (SvlSaveFile *file,
                const SvlRepairOptions *options,
                const SvlProgress *progress,
                GError **error)
{
  static const SvlRepairOptions defaults = { 0 };
  g_autoptr (SvlRepair) repair = g_atomic_rc_box_new0 (SvlRepair);
  SvlProgressPart part;

  options = options ? options : &defaults;
  repair->document = svl_document_ref (svl_save_file_get_document (file));
  repair->summary = g_ptr_array_new_with_free_func (g_free);
  repair->losses = new_array (sizeof (SvlRepairLoss), clear_loss);
  repair->lists = new_array (sizeof (SvlRepairList), clear_list);
  repair->gaps = svl_gaps_list_new ();
  repair->mends = new_array (sizeof (SvlRepairMend), clear_mend);
  repair->taken = g_ptr_array_new_with_free_func (g_free);
  repair->dangling = new_array (sizeof (SvlRepairDangling), clear_dangling);

  if (!mend (repair, file, svl_progress_part (&part, progress, 0, 0.5), error) ||
      (options->older &&
       !svl_repair_take_missing (repair, options->older, options->fills_lists, error)) ||
      !conclude (repair, file, options->older, error) ||
      !find_dangling (repair, options->rules, svl_progress_part (&part, progress, 0.5, 1), error))
    return NULL;

  return g_steal_pointer (&repair);
}

SvlRepair *
svl_repair_ref (SvlRepair *repair)
{
  return g_atomic_rc_box_acquire (repair);
}

static void
clear_repair (gpointer data)
{
  SvlRepair *repair = data;

  svl_document_unref (repair->document);
  g_array_unref (repair->losses);
  g_ptr_array_unref (repair->summary);
  g_array_unref (repair->lists);
  g_free (repair->largest_section);
  g_ptr_array_unref (repair->gaps);
  g_array_unref (repair->mends);
  g_ptr_array_unref (repair->taken);
  g_array_unref (repair->dangling);
}

void
svl_repair_unref (SvlRepair *repair)
{
  g_atomic_rc_box_release_full (repair, clear_repair);
}

SvlSaveFile *
svl_repair_write (const SvlRepair *repair,
                  SvlSaveFile *file,
                  const char *path,
                  char **backup,
                  GError **error)
{
  SvlOpenOptions of_copy = svl_save_file_get_open_options (file);
  g_autoptr (SvlSaveFile) copy = NULL;
  g_autofree char *damage = NULL;

  if (svl_save_file_is_at (file, path)) {
    svl_fail (error, SVL_ERROR_REFUSED,
              _ ("A repair never replaces the original; choose another name"));
    svl_prefix_place (error, path, 0);
    return NULL;
  }

  if (!svl_save_file_write (file, repair->document, path, SVL_WRITE_DEFAULT, backup, error) ||
      !(copy = svl_save_file_open (path, &of_copy, NULL, error)))
    return NULL;

  if ((damage = svl_save_file_dup_damage_message (copy))) {
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("The repair failed, so do not use this file. %s"),
              damage);
    svl_prefix_place (error, path, 0);
    return NULL;
  }
  return g_steal_pointer (&copy);
}

char *
svl_repair_dup_default_path (const char *path)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);
  const char *name = slash ? slash + 1 : path;
  const char *extensions = *name ? strchrnul (name + 1, '.') : name;

  return g_strdup_printf ("%.*s-repaired%s", (int) (extensions - path), path, extensions);
}
