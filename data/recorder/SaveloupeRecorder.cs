// Records a game's loads and scene visits as a trace that Saveloupe and Perfetto open.
// Copy this file into the game. Only its last class knows Unity, and other engines leave that out.

using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;

namespace Saveloupe
{
    /// <summary>Writes one trace file. Any thread may record slices.</summary>
    /// <remarks>A failed write never reaches the game: it ends the recording and sets Error.</remarks>
    public sealed class Recorder : IDisposable
    {
        const string Header = "[\n{\"name\":\"saveloupe\",\"ph\":\"M\",\"pid\":1,\"tid\":1,"
            + "\"args\":{\"version\":1,\"source\":\"measured-in-game\"}}";
        const long FlushEveryUs = 1000000;

        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly StringBuilder line = new StringBuilder();
        readonly object gate = new object();
        StreamWriter file;
        long flushedAt;
        long loadStart = -1;
        long baseline = -1;

        /// <summary>Gives the bytes in use. The default knows only the managed heap.</summary>
        public Func<long> MeasureMemory = () => GC.GetTotalMemory(true);

        /// <summary>Why the recording stopped early, or null.</summary>
        public IOException Error { get; private set; }

        /// <summary>Creates or replaces the file, and throws if it cannot.</summary>
        public Recorder(string path)
        {
            file = new StreamWriter(path, false, new UTF8Encoding(false));
            file.Write(Header);
            file.Flush();
        }

        /// <summary>Starts a frame. Call it once a frame, on the main thread.</summary>
        public void MarkFrame()
        {
            lock (gate)
            {
                long now = Now();
                BeginEvent("Frame", "i", now).Append(",\"s\":\"g\"}");
                Write(flush: now - flushedAt >= FlushEveryUs);
            }
        }

        /// <summary>Times a using block. Slices may lie within one another.</summary>
        /// <param name="stage">The part of the load, such as "parse", "level" or "relink".</param>
        /// <param name="section">What is loaded, as the save calls it.</param>
        /// <param name="items">The records that the work could be split between, or 0 if it cannot be split.</param>
        public Scope Slice(string stage, string section, long items = 0)
        {
            return new Scope(this, stage, section, items);
        }

        /// <summary>Measures the memory. Call it while only the pinned scenes are loaded.</summary>
        public void MarkBaseline()
        {
            baseline = MeasureMemory();
        }

        /// <summary>Starts timing the load of the scene that is entered next.</summary>
        public void BeginSceneLoad()
        {
            loadStart = Now();
        }

        /// <summary>Records a visit, once the scene is ready to play.</summary>
        /// <param name="scene">Its id in the world file.</param>
        /// <param name="alone">Whether only the pinned scenes are loaded beside it. Its memory is then recorded.</param>
        public void EnterScene(string scene, bool alone = false)
        {
            long now = Now();
            long bytes = alone && baseline >= 0 ? Math.Max(MeasureMemory() - baseline, 0) : -1;

            lock (gate)
            {
                BeginEvent("enter", "i", now).Append(",\"s\":\"g\",\"args\":{\"scene\":");
                AppendQuoted(scene);
                if (loadStart >= 0)
                    line.Append(",\"load_ms\":").Append(((now - loadStart) / 1000.0).ToString("0.###", CultureInfo.InvariantCulture));
                if (bytes >= 0)
                    line.Append(",\"bytes\":").Append(bytes);
                line.Append("}}");
                loadStart = -1;
                Write(flush: true);
            }
        }

        /// <summary>Completes the file. Whatever is recorded later is dropped.</summary>
        public void Dispose()
        {
            lock (gate)
            {
                line.Length = 0;
                line.Append("\n]\n");
                Write(flush: true);
                Close();
            }
        }

        /// <summary>A slice that is being timed, until it is disposed of.</summary>
        public struct Scope : IDisposable
        {
            readonly Recorder recorder;
            readonly string stage;
            readonly string section;
            readonly long items;
            readonly long start;

            internal Scope(Recorder recorder, string stage, string section, long items)
            {
                this.recorder = recorder;
                this.stage = stage;
                this.section = section;
                this.items = items;
                start = recorder.Now();
            }

            public void Dispose()
            {
                if (recorder != null)
                    recorder.AddSlice(stage, section, items, start, recorder.Now());
            }
        }

        long Now()
        {
            return clock.Elapsed.Ticks / (TimeSpan.TicksPerMillisecond / 1000);
        }

        void AddSlice(string stage, string section, long items, long start, long end)
        {
            lock (gate)
            {
                BeginEvent(section, "X", start).Append(",\"dur\":").Append(end - start).Append(",\"cat\":");
                AppendQuoted(stage);
                line.Append(",\"args\":{\"section\":");
                AppendQuoted(section);
                if (items > 0)
                    line.Append(",\"items\":").Append(items);
                line.Append("}}");
                Write(flush: false);
            }
        }

        StringBuilder BeginEvent(string name, string phase, long time)
        {
            line.Length = 0;
            line.Append(",\n{\"name\":");
            AppendQuoted(name);
            return line.Append(",\"ph\":\"").Append(phase).Append("\",\"ts\":").Append(time)
                .Append(",\"pid\":1,\"tid\":").Append(Thread.CurrentThread.ManagedThreadId);
        }

        void AppendQuoted(string text)
        {
            line.Append('"');
            foreach (char c in text ?? "")
            {
                if (c < ' ' || c == '"' || c == '\\')
                    line.Append("\\u").Append(((int)c).ToString("x4"));
                else
                    line.Append(c);
            }
            line.Append('"');
        }

        void Write(bool flush)
        {
            if (file == null)
                return;

            try
            {
                file.Write(line.ToString());
                if (flush)
                {
                    file.Flush();
                    flushedAt = Now();
                }
            }
            catch (IOException error)
            {
                Error = error;
                Close();
            }
        }

        void Close()
        {
            try
            {
                if (file != null)
                    file.Dispose();
            }
            catch (IOException error)
            {
                Error = Error ?? error;
            }
            file = null;
        }
    }

#if UNITY_5_3_OR_NEWER
    /// <summary>Keeps a Recorder for a whole run of a Unity game, and marks its frames.</summary>
    [UnityEngine.DefaultExecutionOrder(-32000)]
    public sealed class SaveloupeRecorder : UnityEngine.MonoBehaviour
    {
        Recorder recorder;

        /// <summary>Starts recording to a file in Application.persistentDataPath.</summary>
        public static Recorder Open(string fileName = "saveloupe-trace.json")
        {
            var recorder = new Recorder(Path.Combine(UnityEngine.Application.persistentDataPath, fileName));
            var host = new UnityEngine.GameObject("Saveloupe recorder");

            // The graphics driver's share is known only in a development build.
            recorder.MeasureMemory = () => UnityEngine.Profiling.Profiler.GetTotalAllocatedMemoryLong()
                + UnityEngine.Profiling.Profiler.GetAllocatedMemoryForGraphicsDriver();
            DontDestroyOnLoad(host);
            host.AddComponent<SaveloupeRecorder>().recorder = recorder;
            return recorder;
        }

        void Update()
        {
            if (recorder != null)
                recorder.MarkFrame();
        }

        void OnDestroy()
        {
            if (recorder != null)
                recorder.Dispose();
        }
    }
#endif
}
