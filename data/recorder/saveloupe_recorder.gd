# Records a game's loads and scene visits as a trace that Saveloupe and Perfetto open.
# Copy this file into the game and add it as an autoload. It marks the frames by itself, and does
# nothing until open() is called. Use it on the main thread only.
extends Node

const _HEADER = '[\n{"name":"saveloupe","ph":"M","pid":1,"tid":1,"args":{"version":1,"source":"measured-in-game"}}'
const _FLUSH_EVERY_US = 1000000

# Each version of Godot refuses a script that names the other's classes, so the calls that differ
# are compiled when the game runs. Seeking flushes in Godot 3.2, which has no flush().
const _GODOT_3_CALLS = """
func now(): return OS.get_ticks_usec()
func flush(file): file.seek_end()
func ignore_pause(node): node.pause_mode = Node.PAUSE_MODE_PROCESS
func open(path):
	var file = File.new()
	return file if file.open(path, File.WRITE) == OK else null
"""
const _GODOT_4_CALLS = """
func now(): return Time.get_ticks_usec()
func flush(file): file.flush()
func ignore_pause(node): node.process_mode = Node.PROCESS_MODE_ALWAYS
func open(path): return FileAccess.open(path, FileAccess.WRITE)
"""

var _engine
var _file
var _flushed_at = 0
var _load_start = -1
var _baseline = -1


func _init():
	var calls = GDScript.new()
	calls.source_code = _GODOT_3_CALLS if Engine.get_version_info().major < 4 else _GODOT_4_CALLS
	calls.reload()
	_engine = calls.new()
	_engine.ignore_pause(self)
	set_process_priority(-32000)


func _process(_delta):
	_write("Frame", "i", ',"s":"g"')
	if _engine.now() - _flushed_at >= _FLUSH_EVERY_US:
		_flush()


func _exit_tree():
	close()


# Creates or replaces the file. Returns whether it could.
func open(path = "user://saveloupe-trace.json"):
	close()
	_file = _engine.open(path)
	if _file:
		_file.store_string(_HEADER)
		_flush()
	return _file != null


# Completes the file. This happens by itself when the game quits.
func close():
	if _file:
		_file.store_string("\n]\n")
		_file.close()
		_file = null


# Starts timing work. The stage is the part of the load, such as "parse", "level" or "relink", and
# the section is what is loaded, as the save calls it. Slices may lie within one another.
func begin_slice(stage, section):
	_write(section, "B", ',"cat":%s,"args":{"section":%s}' % [_quote(stage), _quote(section)])


# Ends the innermost slice. Give the number of records that the work could be split between, or 0
# if it cannot be split.
func end_slice(items = 0):
	_write("", "E", (',"args":{"items":%d}' % items) if items > 0 else "")


# Measures the memory. Call it while only the pinned scenes are loaded.
func mark_baseline():
	_baseline = measure_memory()


# Starts timing the load of the scene that is entered next.
func begin_scene_load():
	_load_start = _engine.now()


# Records a visit, once the scene is ready to play. Pass its path, and whether only the pinned
# scenes are loaded beside it: its memory is then recorded.
func enter_scene(path, alone = false):
	var args = '"scene":' + _quote(path.trim_prefix("res://"))
	if _load_start >= 0:
		args += ',"load_ms":%.3f' % ((_engine.now() - _load_start) / 1000.0)
	if alone and _baseline >= 0:
		args += ',"bytes":%d' % max(measure_memory() - _baseline, 0)
	_load_start = -1
	_write("enter", "i", ',"s":"g","args":{%s}' % args)
	_flush()


# The bytes in use. Godot counts its static memory only in debug builds.
func measure_memory():
	return OS.get_static_memory_usage() + int(Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED))


func _write(title, phase, rest):
	if _file:
		var fields = [_quote(title), phase, _engine.now(), rest]
		_file.store_string(',\n{"name":%s,"ph":"%s","ts":%d,"pid":1,"tid":1%s}' % fields)


func _flush():
	if _file:
		_engine.flush(_file)
		_flushed_at = _engine.now()


func _quote(text):
	return '"%s"' % str(text).json_escape()
