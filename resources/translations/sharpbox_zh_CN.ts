<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>ChartPlan</name>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Discriminator</source>
        <translation>判别器</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>on training images</source>
        <translation>基于训练图像</translation>
    </message>
    <message>
        <source>bicubic</source>
        <translation>双三次插值</translation>
    </message>
    <message>
        <source>the start</source>
        <translation>起始模型</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>VRAM, GB</source>
        <translation>显存，GB</translation>
    </message>
    <message>
        <source>reserved</source>
        <translation>已保留</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>显卡</translation>
    </message>
    <message>
        <source>RAM</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>RAM, GB</source>
        <translation>内存，GB</translation>
    </message>
    <message>
        <source>Data wait, %</source>
        <translation>等待数据，%</translation>
    </message>
    <message>
        <source>busy %</source>
        <translation>占用 %</translation>
    </message>
    <message>
        <source>GPU load</source>
        <translation>显卡负载</translation>
    </message>
    <message>
        <source>wait %</source>
        <translation>等待 %</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>New project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Open a config</source>
        <translation>打开配置</translation>
    </message>
    <message>
        <source>Save the settings</source>
        <translation>保存设置</translation>
    </message>
    <message>
        <source>Start or resume</source>
        <translation>开始或继续训练</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Stop and save</source>
        <translation>停止并保存</translation>
    </message>
    <message>
        <source>Show this list</source>
        <translation>显示此列表</translation>
    </message>
    <message>
        <source>Search the samples</source>
        <translation>搜索样本</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
    <message>
        <source>Image or chart: zoom in</source>
        <translation>图像或图表：放大</translation>
    </message>
    <message>
        <source>Image or chart: zoom out</source>
        <translation>图像或图表：缩小</translation>
    </message>
    <message>
        <source>Image or chart: fit</source>
        <translation>图像或图表：适应窗口</translation>
    </message>
    <message>
        <source>Image: actual pixels</source>
        <translation>图像：实际像素</translation>
    </message>
    <message>
        <source>Previous image</source>
        <translation>上一张图像</translation>
    </message>
    <message>
        <source>Next image</source>
        <translation>下一张图像</translation>
    </message>
    <message>
        <source>Image: copy the view</source>
        <translation>图像：复制当前视图</translation>
    </message>
    <message>
        <source>Show the labels</source>
        <translation>显示标注</translation>
    </message>
    <message>
        <source>Show the boxes</source>
        <translation>显示检测框</translation>
    </message>
    <message>
        <source>Show the heat map</source>
        <translation>显示热力图</translation>
    </message>
    <message>
        <source>Show the mask</source>
        <translation>显示掩码</translation>
    </message>
    <message>
        <source>Next miss or false alarm</source>
        <translation>下一个漏检或误检</translation>
    </message>
    <message>
        <source>Next box</source>
        <translation>下一个框</translation>
    </message>
    <message>
        <source>Zoom to the chosen box</source>
        <translation>缩放到所选的框</translation>
    </message>
    <message>
        <source>Compare: next mode</source>
        <translation>对比：下一种模式</translation>
    </message>
    <message>
        <source>Compare: swap sides</source>
        <translation>对比：交换两侧</translation>
    </message>
    <message>
        <source>Edit the labels here</source>
        <translation>在此处编辑标注</translation>
    </message>
    <message>
        <source>Draw a rectangle</source>
        <translation>画矩形</translation>
    </message>
    <message>
        <source>Draw a quadrilateral or a polygon</source>
        <translation>画四边形或多边形</translation>
    </message>
    <message>
        <source>Confirm, and go on</source>
        <translation>确认并继续</translation>
    </message>
    <message>
        <source>Remove the box</source>
        <translation>删除文本框</translation>
    </message>
    <message>
        <source>Duplicate the box</source>
        <translation>复制文本框</translation>
    </message>
    <message>
        <source>Edit its text</source>
        <translation>编辑其文字</translation>
    </message>
    <message>
        <source>Don&apos;t care: neither learnt nor scored</source>
        <translation>忽略：不参与训练和评分</translation>
    </message>
    <message>
        <source>Split it at the pointer</source>
        <translation>在指针处拆分</translation>
    </message>
    <message>
        <source>Merge the boxes</source>
        <translation>合并文本框</translation>
    </message>
    <message>
        <source>Select all boxes</source>
        <translation>选择全部文本框</translation>
    </message>
    <message>
        <source>Read the box again</source>
        <translation>重新识别文本框</translation>
    </message>
    <message>
        <source>Read all boxes again</source>
        <translation>重新识别全部文本框</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Go to a page</source>
        <translation>切换页面</translation>
    </message>
    <message>
        <source>Ctrl+1 to Ctrl+9</source>
        <translation>Ctrl+1 至 Ctrl+9</translation>
    </message>
    <message>
        <source>Label; System; Preferences</source>
        <translation>标注；系统；首选项</translation>
    </message>
    <message>
        <source>Thumbnail: exclude, show, copy its path</source>
        <translation>缩略图：排除、显示位置、复制路径</translation>
    </message>
    <message>
        <source>Right-click, or menu key</source>
        <translation>右键，或菜单键</translation>
    </message>
    <message>
        <source>Image or chart: pan</source>
        <translation>图像或图表：平移</translation>
    </message>
    <message>
        <source>Shift+arrows</source>
        <translation>Shift+方向键</translation>
    </message>
    <message>
        <source>Chart: move the crosshair</source>
        <translation>图表：移动十字线</translation>
    </message>
    <message>
        <source>Left, Right</source>
        <translation>左、右方向键</translation>
    </message>
    <message>
        <source>Chart: open the nearest checkpoint</source>
        <translation>图表：打开最近的检查点</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Compare: choose the pane; the reference</source>
        <translation>对比：选择窗格；选择参照</translation>
    </message>
    <message>
        <source>1 to 4; with Shift</source>
        <translation>1 至 4；加按 Shift</translation>
    </message>
    <message>
        <source>Compare: show the reference</source>
        <translation>对比：显示参照</translation>
    </message>
    <message>
        <source>Hold Space</source>
        <translation>按住空格</translation>
    </message>
    <message>
        <source>Compare: move the wipe</source>
        <translation>对比：移动分割线</translation>
    </message>
    <message>
        <source>Comma, full stop</source>
        <translation>逗号、句号</translation>
    </message>
    <message>
        <source>Table: sort</source>
        <translation>表格：排序</translation>
    </message>
    <message>
        <source>Menu key</source>
        <translation>菜单键</translation>
    </message>
    <message>
        <source>Image: zoom, pan</source>
        <translation>图像：缩放、平移</translation>
    </message>
    <message>
        <source>Wheel, drag</source>
        <translation>滚轮、拖动</translation>
    </message>
    <message>
        <source>Chart: zoom</source>
        <translation>图表：缩放</translation>
    </message>
    <message>
        <source>Drag a box, or Ctrl+wheel</source>
        <translation>拖出方框，或 Ctrl+滚轮</translation>
    </message>
    <message>
        <source>Chart: pan</source>
        <translation>图表：平移</translation>
    </message>
    <message>
        <source>Alt+drag</source>
        <translation>Alt+拖动</translation>
    </message>
    <message>
        <source>Chart or image: reset</source>
        <translation>图表或图像：复位</translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Select several</source>
        <translation>多选</translation>
    </message>
    <message>
        <source>Ctrl+click, Ctrl+drag</source>
        <translation>Ctrl+单击、Ctrl+拖动</translation>
    </message>
    <message>
        <source>Move by a pixel</source>
        <translation>移动一个像素</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>Pick a corner; the whole box</source>
        <translation>选择角点；整个文本框</translation>
    </message>
    <message>
        <source>Drag a rectangle&apos;s corner alone</source>
        <translation>单独拖动矩形的一个角</translation>
    </message>
    <message>
        <source>Shift+drag</source>
        <translation>Shift+拖动</translation>
    </message>
    <message>
        <source>Add or remove a corner</source>
        <translation>添加或删除角点</translation>
    </message>
    <message>
        <source>End a polygon</source>
        <translation>结束多边形</translation>
    </message>
    <message>
        <source>Enter, or double-click</source>
        <translation>Enter 或双击</translation>
    </message>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Label editor</source>
        <translation>标注编辑器</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
</context>
<context>
    <name>Journey</name>
    <message>
        <source>Not done yet</source>
        <translation>尚未完成</translation>
    </message>
    <message>
        <source>Under way</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Needs a look</source>
        <translation>需要查看</translation>
    </message>
    <message>
        <source>Has errors</source>
        <translation>有错误</translation>
    </message>
    <message>
        <source>Changes apply when the run is next started or resumed.</source>
        <translation>修改会在下次开始或续训时生效。</translation>
    </message>
    <message>
        <source>Back to training</source>
        <translation>返回训练</translation>
    </message>
    <message>
        <source>Change what you want to try next.</source>
        <translation>修改下一次想尝试的设置。</translation>
    </message>
    <message>
        <source>You can train with these settings as they are.</source>
        <translation>可以直接用这些设置训练。</translation>
    </message>
    <message>
        <source>The data has not been checked to the end.</source>
        <translation>数据尚未检查完。</translation>
    </message>
    <message>
        <source>Every image is being read. You need not wait for that.</source>
        <translation>正在读取每张图像，不必等它完成。</translation>
    </message>
    <message>
        <source>The data is ready.</source>
        <translation>数据已就绪。</translation>
    </message>
    <message>
        <source>The data can be used. Click a warning to see what it is about.</source>
        <translation>数据可以使用。点击警告可查看详情。</translation>
    </message>
    <message>
        <source>Errors stop training. Click one to see it, then repair the data or exclude that image.</source>
        <translation>有错误时无法训练。点击错误查看，然后修复数据或排除该图像。</translation>
    </message>
    <message>
        <source>Next: settings</source>
        <translation>下一步：设置</translation>
    </message>
    <message>
        <source>Some settings have errors.</source>
        <translation>部分设置有错误。</translation>
    </message>
    <message>
        <source>Show the first error</source>
        <translation>查看第一个错误</translation>
    </message>
    <message>
        <source>The data has errors.</source>
        <translation>数据有错误。</translation>
    </message>
    <message>
        <source>Show the data</source>
        <translation>查看数据</translation>
    </message>
    <message>
        <source>The queue is training another project.</source>
        <translation>队列正在训练另一个项目。</translation>
    </message>
    <message>
        <source>Start training</source>
        <translation>开始训练</translation>
    </message>
    <message>
        <source>Another program is training this run.</source>
        <translation>另一个程序正在进行这次训练。</translation>
    </message>
    <message>
        <source>Start a new run</source>
        <translation>开始新的训练</translation>
    </message>
    <message>
        <source>Resume training</source>
        <translation>继续训练</translation>
    </message>
    <message>
        <source>There is no trained model yet.</source>
        <translation>还没有训练好的模型。</translation>
    </message>
    <message>
        <source>Next: tune</source>
        <translation>下一步：调参</translation>
    </message>
    <message>
        <source>Next: compare</source>
        <translation>下一步：对比</translation>
    </message>
    <message>
        <source>You can stop at any time. The run is saved, and can be resumed.</source>
        <translation>随时可以停止。训练会被保存，之后可以继续。</translation>
    </message>
    <message>
        <source>The model is trained.</source>
        <translation>模型已训练完成。</translation>
    </message>
    <message>
        <source>The run has not finished, but its model can be used.</source>
        <translation>训练尚未完成，但模型已可使用。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>This project has no trained model yet.</source>
        <translation>这个项目还没有训练好的模型。</translation>
    </message>
    <message>
        <source>Go to Train</source>
        <translation>前往训练</translation>
    </message>
    <message>
        <source>These values are not saved in the project yet.</source>
        <translation>这些数值尚未保存到项目中。</translation>
    </message>
    <message>
        <source>Save and export</source>
        <translation>保存并导出</translation>
    </message>
    <message>
        <source>Press Find best or move the sliders, until the boxes are right.</source>
        <translation>点击“寻找最佳”或拖动滑块，直到文本框正确。</translation>
    </message>
    <message>
        <source>Zoom in on fine detail, and check that the model beats bicubic.</source>
        <translation>放大查看细节，确认模型优于双三次插值。</translation>
    </message>
    <message>
        <source>Next: export</source>
        <translation>下一步：导出</translation>
    </message>
</context>
<context>
    <name>LandscapeChart</name>
    <message>
        <source>Working…</source>
        <translation>处理中…</translation>
    </message>
    <message>
        <source>Hmean: yours is the best</source>
        <translation>Hmean：当前值最佳</translation>
    </message>
    <message>
        <source>Hmean: %1 at the cross</source>
        <translation>Hmean：十字处为 %1</translation>
    </message>
</context>
<context>
    <name>PrecisionRecallChart</name>
    <message>
        <source>Precision and recall</source>
        <translation>精确率与召回率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
</context>
<context>
    <name>SortMenu</name>
    <message>
        <source>Sort by %1</source>
        <translation>按“%1”排序</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>There are %1 more like these.</source>
        <translation>还有 %1 条类似的问题。</translation>
    </message>
    <message>
        <source>The file system reports: %1.</source>
        <translation>文件系统报告：%1。</translation>
    </message>
    <message>
        <source>Check the path, its permissions and the free disk space.</source>
        <translation>请检查路径、权限和磁盘剩余空间。</translation>
    </message>
    <message>
        <source>There is not enough memory.</source>
        <translation>内存不足。</translation>
    </message>
    <message>
        <source>Lower the batch size, crop size or tile size, or close other programs.</source>
        <translation>请减小批大小、裁剪尺寸或分块尺寸，或关闭其他程序。</translation>
    </message>
    <message>
        <source>Unexpected failure: %1</source>
        <translation>意外错误：%1</translation>
    </message>
    <message>
        <source>This is a fault in Sharpbox. Please report it, with the config and the log.</source>
        <translation>这是 Sharpbox 的缺陷。请附上配置和日志反馈给我们。</translation>
    </message>
    <message>
        <source>It could not be written: %1.</source>
        <translation>无法写入：%1。</translation>
    </message>
    <message>
        <source>Free some disk space and try again.</source>
        <translation>请释放一些磁盘空间后重试。</translation>
    </message>
    <message>
        <source>Check the path, and that you may write there.</source>
        <translation>请检查路径，并确认有写入权限。</translation>
    </message>
    <message>
        <source>This is not a file.</source>
        <translation>这不是文件。</translation>
    </message>
    <message>
        <source>The file does not exist.</source>
        <translation>文件不存在。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>The file has %1 bytes, and the limit for its kind is %2.</source>
        <translation>文件有 %1 字节，而此类文件的上限是 %2。</translation>
    </message>
    <message>
        <source>Check that this is the right file.</source>
        <translation>请确认没有选错文件。</translation>
    </message>
    <message>
        <source>The file could not be read: %1.</source>
        <translation>无法读取文件：%1。</translation>
    </message>
    <message>
        <source>Check that you may read it, and that no other program holds it.</source>
        <translation>请确认有读取权限，且文件未被其他程序占用。</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请换一个名称。</translation>
    </message>
    <message>
        <source>The job was stopped.</source>
        <translation>任务已停止。</translation>
    </message>
    <message>
        <source>Rank %1 has left the run, so the others stop too. %2</source>
        <translation>进程 %1 已退出训练，其余进程也随之停止。%2</translation>
    </message>
    <message>
        <source>Another rank has left the run, so this one stops too. %1</source>
        <translation>另一个进程已退出训练，本进程也随之停止。%1</translation>
    </message>
    <message>
        <source>See that rank&apos;s messages, then start all again with --auto_resume.</source>
        <translation>请查看该进程的消息，然后用 --auto_resume 重新启动所有进程。</translation>
    </message>
    <message>
        <source>This file holds no settings.</source>
        <translation>此文件中没有任何设置。</translation>
    </message>
    <message>
        <source>Choose a YAML config, made of lines like &quot;name: value&quot;.</source>
        <translation>请选择 YAML 配置，其每行形如“name: value”。</translation>
    </message>
    <message>
        <source>%1 is not a whole number.</source>
        <translation>%1 不是整数。</translation>
    </message>
    <message>
        <source>Write digits only, such as 1000.</source>
        <translation>只写数字，例如 1000。</translation>
    </message>
    <message>
        <source>%1 is not a number.</source>
        <translation>%1 不是数字。</translation>
    </message>
    <message>
        <source>Write it like 0.0002 or 2e-4.</source>
        <translation>请写成 0.0002 或 2e-4 的形式。</translation>
    </message>
    <message>
        <source>%1 is out of range.</source>
        <translation>%1 超出范围。</translation>
    </message>
    <message>
        <source>Use a value from %1 to %2.</source>
        <translation>请使用 %1 到 %2 之间的值。</translation>
    </message>
    <message>
        <source>%1 is not a list of %2 numbers.</source>
        <translation>%1 不是由 %2 个数字组成的列表。</translation>
    </message>
    <message>
        <source>Put the numbers in square brackets, with commas between them.</source>
        <translation>请把数字写在方括号中，并用英文逗号分隔。</translation>
    </message>
    <message>
        <source>%1 is not a list.</source>
        <translation>%1 不是列表。</translation>
    </message>
    <message>
        <source>%1 is neither true nor false.</source>
        <translation>%1 既不是 true 也不是 false。</translation>
    </message>
    <message>
        <source>Write true or false, without quotes.</source>
        <translation>请写 true 或 false，不加引号。</translation>
    </message>
    <message>
        <source>The list is empty.</source>
        <translation>列表为空。</translation>
    </message>
    <message>
        <source>Name a file.</source>
        <translation>请指定一个文件。</translation>
    </message>
    <message>
        <source>%1 is not supported.</source>
        <translation>不支持 %1。</translation>
    </message>
    <message>
        <source>Use one of: %1.</source>
        <translation>请使用以下之一：%1。</translation>
    </message>
    <message>
        <source>%1 is not plain text.</source>
        <translation>%1 不是纯文本。</translation>
    </message>
    <message>
        <source>Put it in single quotes.</source>
        <translation>请用单引号括起来。</translation>
    </message>
    <message>
        <source>%1 holds a control character. In double quotes, a backslash changes the letter after it.</source>
        <translation>%1 含有控制字符。在双引号中，反斜杠会改变其后字母的含义。</translation>
    </message>
    <message>
        <source>Use single quotes, or forward slashes.</source>
        <translation>请改用单引号或正斜杠。</translation>
    </message>
    <message>
        <source>Read as %1.</source>
        <translation>按 %1 读取。</translation>
    </message>
    <message>
        <source>This is ignored, because %1 is set too.</source>
        <translation>由于同时设置了 %1，此项被忽略。</translation>
    </message>
    <message>
        <source>Remove it.</source>
        <translation>请删除它。</translation>
    </message>
    <message>
        <source>This must be set.</source>
        <translation>必须设置此项。</translation>
    </message>
    <message>
        <source>This must be a section, not a value.</source>
        <translation>此处应为一节，而不是一个值。</translation>
    </message>
    <message>
        <source>Put its settings on indented lines below it, each as &quot;name: value&quot;.</source>
        <translation>请把各项设置缩进写在它的下方，每行形如“name: value”。</translation>
    </message>
    <message>
        <source>This has no effect. %1</source>
        <translation>此项不起作用。%1</translation>
    </message>
    <message>
        <source>This setting is not supported.</source>
        <translation>不支持此设置。</translation>
    </message>
    <message>
        <source>This has no effect while %1 is %2.</source>
        <translation>当 %1 为 %2 时，此项不起作用。</translation>
    </message>
    <message>
        <source>This key is unknown, and is ignored.</source>
        <translation>未知的键，已忽略。</translation>
    </message>
    <message>
        <source>Did you mean %1? Check the indentation.</source>
        <translation>是否想写 %1？请检查缩进。</translation>
    </message>
    <message>
        <source>Did you mean %1?</source>
        <translation>是否想写 %1？</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an override.</source>
        <translation>“%1”不是有效的覆盖项。</translation>
    </message>
    <message>
        <source>Write it as KEY=VALUE, for example train.total_iter=1000.</source>
        <translation>请写成 KEY=VALUE，例如 train.total_iter=1000。</translation>
    </message>
    <message>
        <source>Check the value&apos;s quotes and brackets.</source>
        <translation>请检查值中的引号和括号。</translation>
    </message>
    <message>
        <source>The backslashes were read as parts of a path. BasicSR and PaddleOCR would take them for escapes.</source>
        <translation>反斜杠已按路径的一部分读取。BasicSR 和 PaddleOCR 会把它们当作转义符。</translation>
    </message>
    <message>
        <source>Put the path in single quotes, or use forward slashes.</source>
        <translation>请用单引号括起路径，或改用正斜杠。</translation>
    </message>
    <message>
        <source>The YAML is too large: the limits are %1 levels, %2 values and %3 keys in a section.</source>
        <translation>YAML 过大：上限为 %1 层、%2 个值，每节 %3 个键。</translation>
    </message>
    <message>
        <source>Look for an alias that refers to itself.</source>
        <translation>请检查是否有引用自身的别名。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be read with the tag &quot;%2&quot;.</source>
        <translation>“%1”无法按标签“%2”读取。</translation>
    </message>
    <message>
        <source>Correct the value, or remove the tag.</source>
        <translation>请改正该值，或删除标签。</translation>
    </message>
    <message>
        <source>A key is missing, or is not plain text.</source>
        <translation>缺少键，或键不是纯文本。</translation>
    </message>
    <message>
        <source>Write each setting as &quot;name: value&quot;.</source>
        <translation>请把每项设置写成“name: value”。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; was already set on line %2. This later value is used.</source>
        <translation>“%1”已在第 %2 行设置过，将使用靠后的这个值。</translation>
    </message>
    <message>
        <source>Remove one of the two.</source>
        <translation>请删除其中一个。</translation>
    </message>
    <message>
        <source>Remove the ``` lines that were copied with the text.</source>
        <translation>请删除随文本一起复制进来的 ``` 行。</translation>
    </message>
    <message>
        <source>Indent with spaces, not tabs.</source>
        <translation>请用空格缩进，不要用制表符。</translation>
    </message>
    <message>
        <source>The line starts with a no-break or full-width space. Use ordinary spaces.</source>
        <translation>此行以不换行空格或全角空格开头。请使用普通空格。</translation>
    </message>
    <message>
        <source>Use an ordinary colon, not a full-width one.</source>
        <translation>请使用英文冒号，而不是全角冒号。</translation>
    </message>
    <message>
        <source>Put an ordinary space after the colon.</source>
        <translation>请在冒号后加一个普通空格。</translation>
    </message>
    <message>
        <source>This is not valid YAML (%1).</source>
        <translation>这不是有效的 YAML（%1）。</translation>
    </message>
    <message>
        <source>Put paths with backslashes in single quotes, or use forward slashes.</source>
        <translation>请用单引号括起含反斜杠的路径，或改用正斜杠。</translation>
    </message>
    <message>
        <source>Check the indentation, quotes and brackets here and just above.</source>
        <translation>请检查此处及上一行的缩进、引号和括号。</translation>
    </message>
    <message>
        <source>This line is not a setting.</source>
        <translation>此行不是一项设置。</translation>
    </message>
    <message>
        <source>A second YAML document starts here.</source>
        <translation>第二个 YAML 文档从这里开始。</translation>
    </message>
    <message>
        <source>Remove the &quot;---&quot; above, or indent this line like the first one.</source>
        <translation>请删除上方的“---”，或让此行的缩进与第一行一致。</translation>
    </message>
    <message>
        <source>Settings and folders</source>
        <translation>设置与文件夹</translation>
    </message>
    <message>
        <source>Broken line</source>
        <translation>行损坏</translation>
    </message>
    <message>
        <source>Missing file</source>
        <translation>文件缺失</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Wrong scale</source>
        <translation>倍率不符</translation>
    </message>
    <message>
        <source>Too small</source>
        <translation>尺寸过小</translation>
    </message>
    <message>
        <source>Shifted</source>
        <translation>未对齐</translation>
    </message>
    <message>
        <source>Unrelated</source>
        <translation>内容无关</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Also in validation</source>
        <translation>也在验证集中</translation>
    </message>
    <message>
        <source>Broken box</source>
        <translation>框损坏</translation>
    </message>
    <message>
        <source>Box outside</source>
        <translation>框越界</translation>
    </message>
    <message>
        <source>Small text</source>
        <translation>文字过小</translation>
    </message>
    <message>
        <source>Odd text</source>
        <translation>文本异常</translation>
    </message>
    <message>
        <source>Left out.</source>
        <translation>不放入副本。</translation>
    </message>
    <message>
        <source>Skipped. %1</source>
        <translation>已跳过。%1</translation>
    </message>
    <message>
        <source>Shorter side</source>
        <translation>短边</translation>
    </message>
    <message>
        <source>Width over height</source>
        <translation>宽高比</translation>
    </message>
    <message>
        <source>Text height</source>
        <translation>文字高度</translation>
    </message>
    <message>
        <source>Boxes in an image</source>
        <translation>每张图像的框数</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>This training image is in the validation set too, as %1.</source>
        <translation>这张训练图像也在验证集中，名为 %1。</translation>
    </message>
    <message>
        <source>This training image looks like a copy of the validation image %1.</source>
        <translation>这张训练图像看起来是验证图像 %1 的副本。</translation>
    </message>
    <message>
        <source>This image is the same as %1.</source>
        <translation>这张图像与 %1 相同。</translation>
    </message>
    <message>
        <source>Remove one of them.</source>
        <translation>请删除其中一张。</translation>
    </message>
    <message>
        <source>One of them is enough.</source>
        <translation>保留一张即可。</translation>
    </message>
    <message>
        <source>The GPU has stopped working for this process.</source>
        <translation>显卡在本进程中已停止工作。</translation>
    </message>
    <message>
        <source>%1 That happens when its driver is reset or updated, or the computer sleeps. It reported: %2</source>
        <translation>%1显卡驱动被重置或更新、或电脑进入睡眠时会出现这种情况。它报告：%2</translation>
    </message>
    <message>
        <source>The GPU is full, or cannot compute this in this precision: %1</source>
        <translation>显存已满，或显卡无法以此精度完成这项计算：%1</translation>
    </message>
    <message>
        <source>Close other programs, lower the crop size or tile size, or use fp32.</source>
        <translation>请关闭其他程序，减小裁剪尺寸或分块尺寸，或改用 fp32。</translation>
    </message>
    <message>
        <source>With ROCm, a GPU&apos;s memory can be capped only before Sharpbox starts.</source>
        <translation>使用 ROCm 时，只能在 Sharpbox 启动前限制显存。</translation>
    </message>
    <message>
        <source>Remove this setting, and set the variable PYTORCH_ALLOC_CONF to %1.</source>
        <translation>请删除此设置，并把环境变量 PYTORCH_ALLOC_CONF 设为 %1。</translation>
    </message>
    <message>
        <source>Hmean is stuck at 0. %1</source>
        <translation>Hmean 一直为 0。%1</translation>
    </message>
    <message>
        <source>The first validation images have no box that counts.</source>
        <translation>前几张验证图像中没有可计分的框。</translation>
    </message>
    <message>
        <source>Check their labels on the Data page: ### marks a box as ignored.</source>
        <translation>请在“数据”页检查它们的标注：### 表示忽略该框。</translation>
    </message>
    <message>
        <source>Nearly the whole image counts as text.</source>
        <translation>几乎整张图像都被当作文字。</translation>
    </message>
    <message>
        <source>Early in a run from random weights, that passes. Otherwise start from pretrained weights.</source>
        <translation>从随机权重开始训练的初期会出现这种情况，之后会消失。否则请从预训练权重开始。</translation>
    </message>
    <message>
        <source>The map finds no text: its highest probability is %1.</source>
        <translation>概率图中没有文字：最高概率为 %1。</translation>
    </message>
    <message>
        <source>Train for longer, start from pretrained weights, or lower PostProcess.thresh.</source>
        <translation>请延长训练、从预训练权重开始，或调低 PostProcess.thresh。</translation>
    </message>
    <message>
        <source>The map finds text, but its best score, %1, is too low for a box.</source>
        <translation>概率图中有文字，但最高得分 %1 不足以形成框。</translation>
    </message>
    <message>
        <source>Lower PostProcess.box_thresh. The Tune page finds the best value.</source>
        <translation>请调低 PostProcess.box_thresh。“调参”页可以找到最佳值。</translation>
    </message>
    <message>
        <source>Boxes are found, but none covers a label well enough.</source>
        <translation>检测到了框，但没有一个与标注足够重合。</translation>
    </message>
    <message>
        <source>Compare them in the previews. If they are too tight, raise PostProcess.unclip_ratio. If they join lines or split them, check the labels and the validation size.</source>
        <translation>请在预览中对比。如果框太紧，请调高 PostProcess.unclip_ratio。如果框把多行连在一起或把一行拆开，请检查标注和验证尺寸。</translation>
    </message>
    <message>
        <source>A starting point for the %1 is a batch of %2, with %3 loader threads.</source>
        <translation>%1 的参考设置：批大小 %2，加载线程 %3 个。</translation>
    </message>
    <message>
        <source>Box %1 has no text. It is kept, as are later ones like it.</source>
        <translation>第 %1 个框没有文本。它和后面的同类框都会保留。</translation>
    </message>
    <message>
        <source>Write ### for a box that should be ignored. A repair can do so for all of them (--ignore-empty).</source>
        <translation>应忽略的框请写 ###。修复功能可以一次全部标记（--ignore-empty）。</translation>
    </message>
    <message>
        <source>The text of box %1 was read as the path %2, though JSON would make a tab or a line break of its backslashes.</source>
        <translation>第 %1 个框的文本已按路径 %2 读取，但按 JSON 规则其中的反斜杠会变成制表符或换行。</translation>
    </message>
    <message>
        <source>Write each backslash twice.</source>
        <translation>请把每个反斜杠写两次。</translation>
    </message>
    <message>
        <source>The backslashes are doubled.</source>
        <translation>反斜杠会加倍。</translation>
    </message>
    <message>
        <source>The text of box %1 has a tab or a line break, which may stand for a backslash and a letter.</source>
        <translation>第 %1 个框的文本含有制表符或换行，原意可能是反斜杠加字母。</translation>
    </message>
    <message>
        <source>If a backslash is meant, write it twice.</source>
        <translation>如果本意是反斜杠，请写两次。</translation>
    </message>
    <message>
        <source>The corners of box %1 cross, and were put in order.</source>
        <translation>第 %1 个框的顶点交叉，已重新排序。</translation>
    </message>
    <message>
        <source>List them clockwise, since PaddleOCR drops such a box.</source>
        <translation>请按顺时针列出顶点，因为 PaddleOCR 会丢弃这样的框。</translation>
    </message>
    <message>
        <source>The corners are put in order.</source>
        <translation>顶点会重新排序。</translation>
    </message>
    <message>
        <source>Box %1 crosses itself, so it is ignored.</source>
        <translation>第 %1 个框自相交，已忽略。</translation>
    </message>
    <message>
        <source>Box %1 has no area, so it is ignored.</source>
        <translation>第 %1 个框面积为零，已忽略。</translation>
    </message>
    <message>
        <source>Draw it again.</source>
        <translation>请重新绘制。</translation>
    </message>
    <message>
        <source>Its outer outline is marked ###.</source>
        <translation>其外轮廓会标记为 ###。</translation>
    </message>
    <message>
        <source>The box is removed.</source>
        <translation>该框会被删除。</translation>
    </message>
    <message>
        <source>Box %1 reaches outside the image, which is %2x%3.</source>
        <translation>第 %1 个框超出了图像（%2x%3）的范围。</translation>
    </message>
    <message>
        <source>Box %1 lies outside the image, which is %2x%3.</source>
        <translation>第 %1 个框位于图像（%2x%3）之外。</translation>
    </message>
    <message>
        <source>Check that the image was not resized or turned after labelling.</source>
        <translation>请确认图像在标注后没有被缩放或旋转。</translation>
    </message>
    <message>
        <source>Its corners are moved to the edge.</source>
        <translation>其顶点会移到图像边缘。</translation>
    </message>
    <message>
        <source>Boxes under %1 pixels high: %2, the first being box %3. They are learnt only where a crop enlarges them.</source>
        <translation>高度不足 %1 像素的框有 %2 个，第一个是第 %3 个框。只有裁剪将其放大时，它们才会参与学习。</translation>
    </message>
    <message>
        <source>Use a larger image, or write ### to ignore them.</source>
        <translation>请使用更大的图像，或写 ### 忽略它们。</translation>
    </message>
    <message>
        <source>This is not a list.</source>
        <translation>这不是列表。</translation>
    </message>
    <message>
        <source>Begin each transform with &quot;- &quot;.</source>
        <translation>请以“- ”开始每个变换。</translation>
    </message>
    <message>
        <source>The transform %1 is not supported here.</source>
        <translation>此处不支持变换 %1。</translation>
    </message>
    <message>
        <source>Use only: %1.</source>
        <translation>只能使用：%1。</translation>
    </message>
    <message>
        <source>%1 is repeated or out of order.</source>
        <translation>%1 重复或顺序不对。</translation>
    </message>
    <message>
        <source>The order is: %1.</source>
        <translation>正确顺序为：%1。</translation>
    </message>
    <message>
        <source>The list lacks %1.</source>
        <translation>列表中缺少 %1。</translation>
    </message>
    <message>
        <source>This is not a positive number or fraction.</source>
        <translation>这不是正数或正分数。</translation>
    </message>
    <message>
        <source>Write it like 1./255.</source>
        <translation>请写成 1./255. 的形式。</translation>
    </message>
    <message>
        <source>Images are decoded or normalised otherwise than in training, which lowers the scores.</source>
        <translation>图像的解码或归一化方式与训练时不同，这会降低分数。</translation>
    </message>
    <message>
        <source>Give DecodeImage and NormalizeImage the same settings in both lists.</source>
        <translation>请让两个列表中的 DecodeImage 和 NormalizeImage 设置一致。</translation>
    </message>
    <message>
        <source>A side does not divide by 32.</source>
        <translation>有一条边不能被 32 整除。</translation>
    </message>
    <message>
        <source>Use multiples of 32.</source>
        <translation>请使用 32 的倍数。</translation>
    </message>
    <message>
        <source>This has no effect.</source>
        <translation>此项不起作用。</translation>
    </message>
    <message>
        <source>Set only one of image_shape, limit_side_len with limit_type, and resize_long.</source>
        <translation>image_shape、limit_side_len（配合 limit_type）和 resize_long 只能设置一种。</translation>
    </message>
    <message>
        <source>This does not divide by 4.</source>
        <translation>此值不能被 4 整除。</translation>
    </message>
    <message>
        <source>Use a multiple of %1.</source>
        <translation>请使用 %1 的倍数。</translation>
    </message>
    <message>
        <source>MobileNetV3 has no such width.</source>
        <translation>MobileNetV3 没有这种宽度。</translation>
    </message>
    <message>
        <source>Use 0.35, 0.5, 0.75, 1.0 or 1.25.</source>
        <translation>请使用 0.35、0.5、0.75、1.0 或 1.25。</translation>
    </message>
    <message>
        <source>There are %1 shares for %2 label files.</source>
        <translation>有 %1 个比例，却有 %2 个标注文件。</translation>
    </message>
    <message>
        <source>Give one for each file, or one for all.</source>
        <translation>请为每个文件各给一个，或给出一个通用的。</translation>
    </message>
    <message>
        <source>This is not used, since there is a checkpoint.</source>
        <translation>由于已有检查点，此项不会使用。</translation>
    </message>
    <message>
        <source>There is no file %1, with or without .pdparams.</source>
        <translation>找不到文件 %1，加上 .pdparams 也没有。</translation>
    </message>
    <message>
        <source>Correct the path, or empty this setting to start from random weights.</source>
        <translation>请改正路径，或清空此项以从随机权重开始。</translation>
    </message>
    <message>
        <source>This is not an interval above 0.</source>
        <translation>这不是大于 0 的间隔。</translation>
    </message>
    <message>
        <source>Write 2000, or [0, 2000].</source>
        <translation>请写 2000 或 [0, 2000]。</translation>
    </message>
    <message>
        <source>There must be one rate more than there are decay_epochs.</source>
        <translation>学习率的个数必须比 decay_epochs 多一个。</translation>
    </message>
    <message>
        <source>Write [0.001, 0.0001] with decay_epochs [100], for example.</source>
        <translation>例如 decay_epochs 为 [100] 时，写 [0.001, 0.0001]。</translation>
    </message>
    <message>
        <source>This is not set, so the rate drops after 60% and 85% of the epochs.</source>
        <translation>未设置此项，因此学习率会在总轮数的 60% 和 85% 处下降。</translation>
    </message>
    <message>
        <source>Set it, since PaddleOCR needs it.</source>
        <translation>请设置此项，因为 PaddleOCR 需要它。</translation>
    </message>
    <message>
        <source>The run ends before its warm-up does.</source>
        <translation>训练会在预热完成之前结束。</translation>
    </message>
    <message>
        <source>Shorten the warm-up.</source>
        <translation>请缩短预热。</translation>
    </message>
    <message>
        <source>Without it, BCELoss is the mean over all pixels that are not ignored.</source>
        <translation>不启用时，BCELoss 是所有未忽略像素的平均值。</translation>
    </message>
    <message>
        <source>This is not used: --gpus and --launcher decide how a run is shared.</source>
        <translation>此项不会使用：训练如何分布由 --gpus 和 --launcher 决定。</translation>
    </message>
    <message>
        <source>PaddleOCR ignores this, so it will keep boxes that Sharpbox drops.</source>
        <translation>PaddleOCR 会忽略此项，因此它会保留 Sharpbox 丢弃的框。</translation>
    </message>
    <message>
        <source>Give box_thresh this value instead.</source>
        <translation>请改为把这个值设给 box_thresh。</translation>
    </message>
    <message>
        <source>This epoch does not draw this image, since ratio_list takes only a share.</source>
        <translation>由于 ratio_list 只抽取一部分，本轮不会用到这张图像。</translation>
    </message>
    <message>
        <source>Lines that repeat an image are not scored: %1.</source>
        <translation>图像重复的行不参与评分：%1。</translation>
    </message>
    <message>
        <source>No training image has a box to learn from.</source>
        <translation>没有一张训练图像带有可供学习的框。</translation>
    </message>
    <message>
        <source>Label some text. Boxes whose text is ### or * are ignored.</source>
        <translation>请标注一些文字。文本为 ### 或 * 的框会被忽略。</translation>
    </message>
    <message>
        <source>Training on %1 images (%2 without text), and validating on %3 (%4).</source>
        <translation>用 %1 张图像训练（其中 %2 张无文字），用 %3 张验证（%4）。</translation>
    </message>
    <message>
        <source>The images could be those in %1 or in %2.</source>
        <translation>图像可能在 %1 中，也可能在 %2 中。</translation>
    </message>
    <message>
        <source>Put the gt_ files into the folder of their images.</source>
        <translation>请把 gt_ 文件放到对应图像所在的文件夹。</translation>
    </message>
    <message>
        <source>This is not a box.</source>
        <translation>这不是一个框。</translation>
    </message>
    <message>
        <source>Write x1,y1,x2,y2,x3,y3,x4,y4,text.</source>
        <translation>请写成 x1,y1,x2,y2,x3,y3,x4,y4,文本。</translation>
    </message>
    <message>
        <source>These are ICDAR&apos;s label files, for the images in %1.</source>
        <translation>这些是 ICDAR 标注文件，对应 %1 中的图像。</translation>
    </message>
    <message>
        <source>To train on them, write a repaired copy (--fix).</source>
        <translation>若要用它们训练，请生成修复副本（--fix）。</translation>
    </message>
    <message>
        <source>They become one label file.</source>
        <translation>它们会合并为一个标注文件。</translation>
    </message>
    <message>
        <source>There is no image named %1 in %2.</source>
        <translation>%2 中没有名为 %1 的图像。</translation>
    </message>
    <message>
        <source>Add it, or remove this file.</source>
        <translation>请添加该图像，或删除此文件。</translation>
    </message>
    <message>
        <source>This config has no trained weights yet.</source>
        <translation>此配置还没有训练好的权重。</translation>
    </message>
    <message>
        <source>Train it first, or choose a model (-m).</source>
        <translation>请先训练，或选择一个模型（-m）。</translation>
    </message>
    <message>
        <source>This is not a text detection config.</source>
        <translation>这不是文本检测配置。</translation>
    </message>
    <message>
        <source>Use a PaddleOCR config.</source>
        <translation>请使用 PaddleOCR 配置。</translation>
    </message>
    <message>
        <source>Using %1.</source>
        <translation>正在使用 %1。</translation>
    </message>
    <message>
        <source>Leave the config out to use the model&apos;s own settings.</source>
        <translation>不指定配置即可使用模型自带的设置。</translation>
    </message>
    <message>
        <source>There are no labels to score against.</source>
        <translation>没有可用于评分的标注。</translation>
    </message>
    <message>
        <source>Choose a label file (--labels).</source>
        <translation>请选择标注文件（--labels）。</translation>
    </message>
    <message>
        <source>The network would get %1x%2 pixels, and the limit is 200 million.</source>
        <translation>网络输入将达到 %1x%2 像素，而上限是 2 亿像素。</translation>
    </message>
    <message>
        <source>In DetResizeForTest, set limit_type to max and limit_side_len to 2560, for example.</source>
        <translation>例如，可在 DetResizeForTest 中把 limit_type 设为 max，limit_side_len 设为 2560。</translation>
    </message>
    <message>
        <source>There are %1 label files, and this names only one.</source>
        <translation>共有 %1 个标注文件，而这里只指定了一个。</translation>
    </message>
    <message>
        <source>Name a folder instead, or repair one label file at a time.</source>
        <translation>请改为指定文件夹，或每次只修复一个标注文件。</translation>
    </message>
    <message>
        <source>This label file is empty.</source>
        <translation>此标注文件为空。</translation>
    </message>
    <message>
        <source>In PPOCRLabel, confirm the images, then choose Export Label.</source>
        <translation>请在 PPOCRLabel 中确认图像，然后选择“导出标记结果”。</translation>
    </message>
    <message>
        <source>%1 lines in a row are not labels, so the rest was not read.</source>
        <translation>连续 %1 行都不是标注，因此其余内容未读取。</translation>
    </message>
    <message>
        <source>Check that this is a label file for text detection.</source>
        <translation>请确认这是文本检测的标注文件。</translation>
    </message>
    <message>
        <source>There is no image %1.</source>
        <translation>找不到图像 %1。</translation>
    </message>
    <message>
        <source>Correct the path or data_dir, or remove the line.</source>
        <translation>请改正路径或 data_dir，或删除此行。</translation>
    </message>
    <message>
        <source>Images are not at the paths in this file, and were found in %1 instead.</source>
        <translation>图像不在此文件所写的路径下，而是在 %1 中找到的。</translation>
    </message>
    <message>
        <source>Check that these are the right images.</source>
        <translation>请确认这些图像无误。</translation>
    </message>
    <message>
        <source>The paths are corrected.</source>
        <translation>路径会被改正。</translation>
    </message>
    <message>
        <source>%1 is missing, and the only image of that name belongs to line %2.</source>
        <translation>缺少 %1，而唯一的同名图像属于第 %2 行。</translation>
    </message>
    <message>
        <source>Correct the path.</source>
        <translation>请改正路径。</translation>
    </message>
    <message>
        <source>This image is on line %1 too.</source>
        <translation>这张图像也出现在第 %1 行。</translation>
    </message>
    <message>
        <source>Merge the two lines.</source>
        <translation>请合并这两行。</translation>
    </message>
    <message>
        <source>The lines are merged.</source>
        <translation>这些行会被合并。</translation>
    </message>
    <message>
        <source>The brackets nest more than %1 deep.</source>
        <translation>括号嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>Correct or remove the line.</source>
        <translation>请改正或删除此行。</translation>
    </message>
    <message>
        <source>The list of boxes is cut off, or is not valid JSON.</source>
        <translation>框列表不完整，或不是有效的 JSON。</translation>
    </message>
    <message>
        <source>Check its brackets, commas and quotes, or save the labels again.</source>
        <translation>请检查括号、逗号和引号，或重新保存标注。</translation>
    </message>
    <message>
        <source>Box %1 lacks &quot;points&quot; or &quot;transcription&quot;.</source>
        <translation>第 %1 个框缺少 &quot;points&quot; 或 &quot;transcription&quot;。</translation>
    </message>
    <message>
        <source>Give every box both.</source>
        <translation>每个框都需要这两项。</translation>
    </message>
    <message>
        <source>Box %1 has a point that is not two numbers of at most a million.</source>
        <translation>第 %1 个框有一个点不是两个不超过一百万的数字。</translation>
    </message>
    <message>
        <source>Write each point as [x, y].</source>
        <translation>请把每个点写成 [x, y]。</translation>
    </message>
    <message>
        <source>Box %1 has %2 points.</source>
        <translation>第 %1 个框有 %2 个点。</translation>
    </message>
    <message>
        <source>Give it from 3 to %1; a rectangle has 4.</source>
        <translation>点数应为 3 到 %1；矩形有 4 个点。</translation>
    </message>
    <message>
        <source>The line is longer than %1 bytes.</source>
        <translation>此行超过 %1 字节。</translation>
    </message>
    <message>
        <source>Put each image on its own line.</source>
        <translation>请每张图像单独占一行。</translation>
    </message>
    <message>
        <source>This is not an image&apos;s path followed by its list of boxes.</source>
        <translation>此行不是“图像路径加框列表”的格式。</translation>
    </message>
    <message>
        <source>Write the path, a tab, then [{&quot;transcription&quot;: ..., &quot;points&quot;: ...}], or [] for no text.</source>
        <translation>请依次写路径、制表符和 [{&quot;transcription&quot;: ..., &quot;points&quot;: ...}]；没有文字时写 []。</translation>
    </message>
    <message>
        <source>A list of paths is not supported.</source>
        <translation>不支持路径列表。</translation>
    </message>
    <message>
        <source>Give each image its own line.</source>
        <translation>请每张图像单独占一行。</translation>
    </message>
    <message>
        <source>%1 starts from random weights.</source>
        <translation>%1 从随机权重开始。</translation>
    </message>
    <message>
        <source>This checkpoint has neither a .pdopt file nor a Sharpbox state, so the optimiser starts afresh, after epoch %1.</source>
        <translation>此检查点既没有 .pdopt 文件，也没有 Sharpbox 训练状态，因此优化器将在第 %1 轮之后重新开始。</translation>
    </message>
    <message>
        <source>Tensors that do not fit keep random values, first %1.</source>
        <translation>不匹配的张量保持随机值，第一个是 %1。</translation>
    </message>
    <message>
        <source>The file holds %1. Make Architecture say so.</source>
        <translation>文件中是 %1。请相应修改 Architecture。</translation>
    </message>
    <message>
        <source>%1 starts from %2 (%3): %4 of %5 tensors matched.</source>
        <translation>%1 从 %2（%3）开始：%5 个张量中有 %4 个匹配。</translation>
    </message>
    <message>
        <source>Sharpbox did not write this training state, and cannot resume from it.</source>
        <translation>此训练状态不是 Sharpbox 写的，无法从它继续训练。</translation>
    </message>
    <message>
        <source>Start a run with another name from that run&apos;s weights.</source>
        <translation>请换一个名称，用那次训练的权重开始新的训练。</translation>
    </message>
    <message>
        <source>PaddleOCR&apos;s optimiser does not fit the config, first at %1.</source>
        <translation>PaddleOCR 的优化器与配置不匹配，第一处是 %1。</translation>
    </message>
    <message>
        <source>Use the config that this run was trained with, or remove this file to go on with a new optimiser.</source>
        <translation>请使用那次训练所用的配置，或删除此文件以使用新的优化器继续。</translation>
    </message>
    <message>
        <source>%1 goes on from PaddleOCR&apos;s %2, with its optimiser.</source>
        <translation>%1 从 PaddleOCR 的 %2 继续，并沿用其优化器。</translation>
    </message>
    <message>
        <source>Only %1 tensors of this file fit %2. The first difference is %3.</source>
        <translation>此文件只有 %1 个张量与 %2 匹配。第一处差异是 %3。</translation>
    </message>
    <message>
        <source>Use weights of that network. This file&apos;s first tensor is %1.</source>
        <translation>请使用该网络的权重。此文件的第一个张量是 %1。</translation>
    </message>
    <message>
        <source>These weights are not a whole detector that Sharpbox supports.</source>
        <translation>这些权重不是 Sharpbox 支持的完整检测器。</translation>
    </message>
    <message>
        <source>Text detection</source>
        <translation>文本检测</translation>
    </message>
    <message>
        <source>Watch a small network learn to find text on generated receipts and signs.</source>
        <translation>观看一个小网络学习在生成的票据和招牌上查找文字。</translation>
    </message>
    <message>
        <source>This is not a DB detector: for %1x%2 pixels it gives %3 maps of %4x%5.</source>
        <translation>这不是 DB 检测器：输入 %1x%2 像素时，它输出 %3 张 %4x%5 的图。</translation>
    </message>
    <message>
        <source>Choose the detection model, often named det.</source>
        <translation>请选择检测模型，其名称通常含有 det。</translation>
    </message>
    <message>
        <source>This model takes only images of %1x%2.</source>
        <translation>此模型只接受 %1x%2 的图像。</translation>
    </message>
    <message>
        <source>Set DetResizeForTest&apos;s image_shape to [%1, %2].</source>
        <translation>请把 DetResizeForTest 的 image_shape 设为 [%1, %2]。</translation>
    </message>
    <message>
        <source>A later version of Sharpbox exported this model.</source>
        <translation>此模型由更新版本的 Sharpbox 导出。</translation>
    </message>
    <message>
        <source>Update Sharpbox.</source>
        <translation>请更新 Sharpbox。</translation>
    </message>
    <message>
        <source>Quick</source>
        <translation>快速</translation>
    </message>
    <message>
        <source>A small network on small crops, which learns documents in minutes without a graphics card.</source>
        <translation>小网络配小裁剪，没有显卡也能在几分钟内学会检测文档。</translation>
    </message>
    <message>
        <source>Fine-tune</source>
        <translation>微调</translation>
    </message>
    <message>
        <source>MobileNetV3</source>
        <translation>MobileNetV3</translation>
    </message>
    <message>
        <source>PaddleOCR&apos;s small detector, from a backbone that is downloaded. For a graphics card.</source>
        <translation>PaddleOCR 的小型检测器，骨干权重会自动下载。适合显卡。</translation>
    </message>
    <message>
        <source>ResNet50_vd</source>
        <translation>ResNet50_vd</translation>
    </message>
    <message>
        <source>The most accurate and the slowest, from a backbone that is downloaded. For a graphics card.</source>
        <translation>最准确也最慢，骨干权重会自动下载。适合显卡。</translation>
    </message>
    <message>
        <source>Fine-tuning needs a whole detector.</source>
        <translation>微调需要完整的检测器。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Validation labels</source>
        <translation>验证集标注</translation>
    </message>
    <message>
        <source>Optional. Otherwise a val.txt beside train.txt is used, or a few images are held out.</source>
        <translation>可选。留空则使用 train.txt 旁边的 val.txt，或留出少量图像。</translation>
    </message>
    <message>
        <source>Start from</source>
        <translation>起始权重</translation>
    </message>
    <message>
        <source>There is no Label.txt or train.txt in %1.</source>
        <translation>%1 中没有 Label.txt 或 train.txt。</translation>
    </message>
    <message>
        <source>With these shares, an epoch has no images.</source>
        <translation>按这些比例，一轮中没有任何图像。</translation>
    </message>
    <message>
        <source>Raise them.</source>
        <translation>请调高比例。</translation>
    </message>
    <message>
        <source>Texts pasted in: %1.</source>
        <translation>粘贴的文字：%1 处。</translation>
    </message>
    <message>
        <source>Mirrored.</source>
        <translation>已左右镜像。</translation>
    </message>
    <message>
        <source>Upside down.</source>
        <translation>已上下翻转。</translation>
    </message>
    <message>
        <source>Turned by %1°.</source>
        <translation>已旋转 %1°。</translation>
    </message>
    <message>
        <source>Resized by %1.</source>
        <translation>已缩放 %1 倍。</translation>
    </message>
    <message>
        <source>%1x%2 scaled to %3x%4.</source>
        <translation>%1x%2 缩放为 %3x%4。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Run folder</source>
        <translation>训练文件夹</translation>
    </message>
    <message>
        <source>Where the weights and the records go.</source>
        <translation>权重和记录的保存位置。</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>The length of the run.</source>
        <translation>训练的长度。</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>A checkpoint to go on from, such as output/db/latest. It wins over the starting weights.</source>
        <translation>用于继续训练的检查点，例如 output/db/latest。它优先于起始权重。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>The same seed gives the same starting weights and the same samples.</source>
        <translation>种子相同，起始权重和样本就相同。</translation>
    </message>
    <message>
        <source>Model name</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>Names the run in run.json.</source>
        <translation>run.json 中这次训练的名称。</translation>
    </message>
    <message>
        <source>Images to detect in</source>
        <translation>待检测的图像</translation>
    </message>
    <message>
        <source>What sharpbox detect reads without -i.</source>
        <translation>未指定 -i 时 sharpbox detect 读取的内容。</translation>
    </message>
    <message>
        <source>Detections file</source>
        <translation>检测结果文件</translation>
    </message>
    <message>
        <source>What sharpbox detect writes without --out.</source>
        <translation>未指定 --out 时 sharpbox detect 写入的文件。</translation>
    </message>
    <message>
        <source>Label files</source>
        <translation>标注文件</translation>
    </message>
    <message>
        <source>Files with an image&apos;s path and its boxes on each line, such as PPOCRLabel&apos;s Label.txt.</source>
        <translation>每行是一张图像的路径及其框的文件，例如 PPOCRLabel 的 Label.txt。</translation>
    </message>
    <message>
        <source>Image folder</source>
        <translation>图像文件夹</translation>
    </message>
    <message>
        <source>Where the labels&apos; paths start. Images are also looked for beside the label file, and one folder up.</source>
        <translation>标注中路径的起点。也会在标注文件旁边及其上一级文件夹中查找图像。</translation>
    </message>
    <message>
        <source>Images with label files.</source>
        <translation>带标注文件的图像。</translation>
    </message>
    <message>
        <source>What stands between a path and its boxes.</source>
        <translation>路径与框之间的分隔符。</translation>
    </message>
    <message>
        <source>The loader uses threads, not processes.</source>
        <translation>加载器使用线程，而不是进程。</translation>
    </message>
    <message>
        <source>Channel order</source>
        <translation>通道顺序</translation>
    </message>
    <message>
        <source>PaddleOCR&apos;s own detectors use BGR.</source>
        <translation>PaddleOCR 自带的检测器使用 BGR。</translation>
    </message>
    <message>
        <source>Set it to false.</source>
        <translation>请设为 false。</translation>
    </message>
    <message>
        <source>Set it to false. Images are turned upright, as PPOCRLabel shows them.</source>
        <translation>请设为 false。图像会像 PPOCRLabel 显示的那样转正。</translation>
    </message>
    <message>
        <source>Reads the boxes.</source>
        <translation>读取框。</translation>
    </message>
    <message>
        <source>Pixel scale</source>
        <translation>像素系数</translation>
    </message>
    <message>
        <source>Multiplies each level. A fraction is allowed.</source>
        <translation>与每个像素值相乘。可以写分数。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Is then subtracted, channel by channel.</source>
        <translation>随后逐通道减去此值。</translation>
    </message>
    <message>
        <source>Deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Then divides.</source>
        <translation>再除以此值。</translation>
    </message>
    <message>
        <source>Set it to hwc.</source>
        <translation>请设为 hwc。</translation>
    </message>
    <message>
        <source>Batches are always laid out as the network needs.</source>
        <translation>批数据总是按网络所需的方式排列。</translation>
    </message>
    <message>
        <source>The loss and the scores always get what they need, by name.</source>
        <translation>损失和评分总是按名称取得所需的数据。</translation>
    </message>
    <message>
        <source>Training data</source>
        <translation>训练数据</translation>
    </message>
    <message>
        <source>Shares</source>
        <translation>抽取比例</translation>
    </message>
    <message>
        <source>The share of each label file that an epoch draws.</source>
        <translation>每轮从各标注文件中抽取的比例。</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Crops that the device holds at once. Lower it if memory runs out.</source>
        <translation>设备一次处理的裁剪块数。内存不足时请调小。</translation>
    </message>
    <message>
        <source>Loader threads</source>
        <translation>加载线程</translation>
    </message>
    <message>
        <source>Threads that prepare samples, at most one a core. They never change the result.</source>
        <translation>准备样本的线程数，每个核心最多一个。不会影响结果。</translation>
    </message>
    <message>
        <source>Shuffle</source>
        <translation>打乱顺序</translation>
    </message>
    <message>
        <source>Use the images in a new order in each epoch.</source>
        <translation>每轮以新的顺序使用图像。</translation>
    </message>
    <message>
        <source>Round epochs down</source>
        <translation>每轮步数向下取整</translation>
    </message>
    <message>
        <source>Leave the last, partial batch out of an epoch&apos;s steps. Batches are full either way.</source>
        <translation>每轮的步数不计最后一个不满的批。无论如何，每批都是满的。</translation>
    </message>
    <message>
        <source>Crops and targets</source>
        <translation>裁剪与目标</translation>
    </message>
    <message>
        <source>Crop size</source>
        <translation>裁剪尺寸</translation>
    </message>
    <message>
        <source>Width and height, in multiples of 32.</source>
        <translation>宽和高，须为 32 的倍数。</translation>
    </message>
    <message>
        <source>Crop zoom</source>
        <translation>裁剪缩放</translation>
    </message>
    <message>
        <source>If set, crops show text at the size that validation sees, times a factor in this range. Small crops need it.</source>
        <translation>设置后，裁剪块中的文字大小等于验证时的大小乘以此范围内的系数。小裁剪需要此项。</translation>
    </message>
    <message>
        <source>Crop tries</source>
        <translation>裁剪尝试次数</translation>
    </message>
    <message>
        <source>Smallest crop</source>
        <translation>最小裁剪</translation>
    </message>
    <message>
        <source>As a share of each side of the image.</source>
        <translation>占图像各边长的比例。</translation>
    </message>
    <message>
        <source>Keep proportions</source>
        <translation>保持比例</translation>
    </message>
    <message>
        <source>Pad a crop with black instead of stretching it.</source>
        <translation>用黑色填充裁剪块，而不是拉伸。</translation>
    </message>
    <message>
        <source>Pasted share</source>
        <translation>粘贴比例</translation>
    </message>
    <message>
        <source>The share of another image&apos;s texts that is pasted in.</source>
        <translation>从另一张图像粘贴进来的文字所占的比例。</translation>
    </message>
    <message>
        <source>Remove it. Pasted text never covers other text.</source>
        <translation>请删除它。粘贴的文字不会遮挡其他文字。</translation>
    </message>
    <message>
        <source>Shrink ratio</source>
        <translation>收缩比例</translation>
    </message>
    <message>
        <source>Lower values shrink the text&apos;s target more.</source>
        <translation>值越小，文字目标收缩得越多。</translation>
    </message>
    <message>
        <source>Smallest text</source>
        <translation>最小文字</translation>
    </message>
    <message>
        <source>In pixels of the crop. Smaller text is ignored.</source>
        <translation>以裁剪块的像素计。更小的文字会被忽略。</translation>
    </message>
    <message>
        <source>Border ratio</source>
        <translation>边界比例</translation>
    </message>
    <message>
        <source>Lower values widen the border&apos;s target.</source>
        <translation>值越小，边界目标越宽。</translation>
    </message>
    <message>
        <source>Lowest threshold</source>
        <translation>最低阈值</translation>
    </message>
    <message>
        <source>The threshold&apos;s target far from an edge.</source>
        <translation>远离边缘处的阈值目标。</translation>
    </message>
    <message>
        <source>Highest threshold</source>
        <translation>最高阈值</translation>
    </message>
    <message>
        <source>The threshold&apos;s target on an edge.</source>
        <translation>边缘处的阈值目标。</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Text detection.</source>
        <translation>文本检测。</translation>
    </message>
    <message>
        <source>Differentiable binarisation.</source>
        <translation>可微分二值化。</translation>
    </message>
    <message>
        <source>Backbone</source>
        <translation>骨干网络</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>The large one has 15 blocks, and the small one 11.</source>
        <translation>large 有 15 个块，small 有 11 个。</translation>
    </message>
    <message>
        <source>No attention</source>
        <translation>不用注意力</translation>
    </message>
    <message>
        <source>Leave the squeeze-and-excite blocks out.</source>
        <translation>去掉 SE（压缩与激励）模块。</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>The network&apos;s depth.</source>
        <translation>网络的深度。</translation>
    </message>
    <message>
        <source>Branches</source>
        <translation>分支数</translation>
    </message>
    <message>
        <source>Parallel convolutions in each layer.</source>
        <translation>每层中并行的卷积数。</translation>
    </message>
    <message>
        <source>Affine rate</source>
        <translation>仿射层学习率</translation>
    </message>
    <message>
        <source>The share of the learning rate that each layer&apos;s scale and bias get.</source>
        <translation>各层的缩放和偏置所用学习率的比例。</translation>
    </message>
    <message>
        <source>Set it to true.</source>
        <translation>请设为 true。</translation>
    </message>
    <message>
        <source>Use 3. Grey images are read as colour.</source>
        <translation>请使用 3。灰度图像会按彩色读取。</translation>
    </message>
    <message>
        <source>Remove it. LibTorch has no deformable convolution.</source>
        <translation>请删除它。LibTorch 没有可变形卷积。</translation>
    </message>
    <message>
        <source>Remove it. The neck takes all four stages.</source>
        <translation>请删除它。颈部会使用全部四个阶段。</translation>
    </message>
    <message>
        <source>Neck</source>
        <translation>颈部</translation>
    </message>
    <message>
        <source>Neck width</source>
        <translation>颈部宽度</translation>
    </message>
    <message>
        <source>A multiple of 4, usually 96 or 256.</source>
        <translation>4 的倍数，通常为 96 或 256。</translation>
    </message>
    <message>
        <source>Neck shortcut</source>
        <translation>颈部捷径连接</translation>
    </message>
    <message>
        <source>Add each attention block&apos;s input to its output.</source>
        <translation>把每个注意力模块的输入加到其输出上。</translation>
    </message>
    <message>
        <source>Steepness</source>
        <translation>陡峭度</translation>
    </message>
    <message>
        <source>Of the soft step between probability and threshold.</source>
        <translation>概率与阈值之间软阶跃函数的陡峭程度。</translation>
    </message>
    <message>
        <source>Zero NaN</source>
        <translation>NaN 置零</translation>
    </message>
    <message>
        <source>While training, replace values that are not numbers inside the head.</source>
        <translation>训练时替换检测头内部的非数值。</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>学习</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>The highest rate, from which the schedule falls.</source>
        <translation>最高学习率，之后按计划下降。</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>学习率计划</translation>
    </message>
    <message>
        <source>How the rate falls. The last two are other spellings.</source>
        <translation>学习率下降的方式。最后两项只是别名。</translation>
    </message>
    <message>
        <source>Warm-up epochs</source>
        <translation>预热轮数</translation>
    </message>
    <message>
        <source>The rate rises from 0 over these.</source>
        <translation>学习率在这些轮内从 0 升起。</translation>
    </message>
    <message>
        <source>Drop after</source>
        <translation>下降时机</translation>
    </message>
    <message>
        <source>In epochs from the end of the warm-up.</source>
        <translation>从预热结束起算的轮数。</translation>
    </message>
    <message>
        <source>Rates</source>
        <translation>各段学习率</translation>
    </message>
    <message>
        <source>One more than there are drops. If empty, each drop divides the rate by 10.</source>
        <translation>比下降次数多一个。留空则每次下降除以 10。</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Momentum is SGD with momentum.</source>
        <translation>Momentum 即带动量的 SGD。</translation>
    </message>
    <message>
        <source>Beta 1</source>
        <translation>Beta 1</translation>
    </message>
    <message>
        <source>The decay of the mean gradient.</source>
        <translation>梯度均值的衰减率。</translation>
    </message>
    <message>
        <source>Beta 2</source>
        <translation>Beta 2</translation>
    </message>
    <message>
        <source>The decay of its square.</source>
        <translation>梯度平方的衰减率。</translation>
    </message>
    <message>
        <source>Epsilon</source>
        <translation>Epsilon</translation>
    </message>
    <message>
        <source>Keeps the update&apos;s divisor above 0.</source>
        <translation>使更新时的除数大于 0。</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>动量</translation>
    </message>
    <message>
        <source>The share of the last update that is kept.</source>
        <translation>上一次更新被保留的比例。</translation>
    </message>
    <message>
        <source>The kind of weight decay.</source>
        <translation>权重衰减的类型。</translation>
    </message>
    <message>
        <source>L2 factor</source>
        <translation>L2 系数</translation>
    </message>
    <message>
        <source>Weight decay, added to the gradient.</source>
        <translation>权重衰减，加到梯度上。</translation>
    </message>
    <message>
        <source>The L2 factor, if there is no regularizer.</source>
        <translation>未设置 regularizer 时的 L2 系数。</translation>
    </message>
    <message>
        <source>The sum of three maps&apos; losses.</source>
        <translation>三张图的损失之和。</translation>
    </message>
    <message>
        <source>Text loss</source>
        <translation>文字损失</translation>
    </message>
    <message>
        <source>The loss of the probability map.</source>
        <translation>概率图的损失。</translation>
    </message>
    <message>
        <source>Text weight</source>
        <translation>文字权重</translation>
    </message>
    <message>
        <source>Multiplies the probability map&apos;s loss.</source>
        <translation>概率图损失的系数。</translation>
    </message>
    <message>
        <source>Threshold weight</source>
        <translation>阈值权重</translation>
    </message>
    <message>
        <source>Multiplies the threshold map&apos;s loss.</source>
        <translation>阈值图损失的系数。</translation>
    </message>
    <message>
        <source>Hard negatives</source>
        <translation>难负样本</translation>
    </message>
    <message>
        <source>Count only the hardest background pixels. It matters only with BCELoss.</source>
        <translation>只计算最难的背景像素。仅对 BCELoss 有效。</translation>
    </message>
    <message>
        <source>Negative ratio</source>
        <translation>负样本比例</translation>
    </message>
    <message>
        <source>Background pixels counted for each text pixel.</source>
        <translation>每个文字像素对应计入的背景像素数。</translation>
    </message>
    <message>
        <source>Boxes</source>
        <translation>检测框</translation>
    </message>
    <message>
        <source>Turns the map into boxes.</source>
        <translation>把概率图转换为框。</translation>
    </message>
    <message>
        <source>Pixel threshold</source>
        <translation>像素阈值</translation>
    </message>
    <message>
        <source>A pixel above this probability is text.</source>
        <translation>概率高于此值的像素视为文字。</translation>
    </message>
    <message>
        <source>Box threshold</source>
        <translation>框阈值</translation>
    </message>
    <message>
        <source>A box with a lower mean probability is dropped.</source>
        <translation>平均概率低于此值的框会被丢弃。</translation>
    </message>
    <message>
        <source>Use the CPU. For a GTX 10 GPU, build Sharpbox with SHARPBOX_TORCH set to PyTorch&apos;s build for CUDA 12.6.</source>
        <translation>请使用 CPU。如果是 GTX 10 系列显卡，请把 SHARPBOX_TORCH 设为 CUDA 12.6 版的 PyTorch，再构建 Sharpbox。</translation>
    </message>
    <message>
        <source>This build is for AMD&apos;s ROCm, so the NVIDIA GPU is not used.</source>
        <translation>此版本是为 AMD 的 ROCm 构建的，因此不会使用 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>ROCm finds no GPU: %1</source>
        <translation>ROCm 未找到显卡：%1</translation>
    </message>
    <message>
        <source>Install AMD&apos;s amdgpu driver, add your user to the groups render and video, and log in again. HIP_VISIBLE_DEVICES can hide a GPU too.</source>
        <translation>请安装 AMD 的 amdgpu 驱动，把你的用户加入 render 和 video 组，然后重新登录。HIP_VISIBLE_DEVICES 也可能隐藏显卡。</translation>
    </message>
    <message>
        <source>Use a ROCm build of PyTorch that lists this GPU. If it is the processor&apos;s own graphics, hide it with HIP_VISIBLE_DEVICES.</source>
        <translation>请使用支持此显卡的 ROCm 版 PyTorch。如果它是处理器的集成显卡，请用 HIP_VISIBLE_DEVICES 隐藏它。</translation>
    </message>
    <message>
        <source>An AMD GPU needs a build with ROCm, so training runs on the CPU.</source>
        <translation>AMD 显卡需要 ROCm 版本，因此训练在 CPU 上运行。</translation>
    </message>
    <message>
        <source>That build is for Linux. Under WSL 2, install AMD&apos;s driver for it and PyTorch for ROCm, then build Sharpbox with SHARPBOX_TORCH set to its torch folder.</source>
        <translation>该版本适用于 Linux。请在 WSL 2 中安装 AMD 的相应驱动和 ROCm 版 PyTorch，再把 SHARPBOX_TORCH 设为它的 torch 文件夹并构建 Sharpbox。</translation>
    </message>
    <message>
        <source>Install PyTorch for ROCm, then build Sharpbox with SHARPBOX_TORCH set to its torch folder.</source>
        <translation>请安装 ROCm 版 PyTorch，再把 SHARPBOX_TORCH 设为它的 torch 文件夹并构建 Sharpbox。</translation>
    </message>
    <message>
        <source>Batches are now prepared on the CPU.</source>
        <translation>现在改在 CPU 上准备批次。</translation>
    </message>
    <message>
        <source>There is memory again. %1</source>
        <translation>内存已恢复。%1</translation>
    </message>
    <message>
        <source>Deterministic</source>
        <translation>确定性计算</translation>
    </message>
    <message>
        <source>On a GPU, use only kernels that give the same bits each time, so that a run repeats and resumes exactly. It is slower. The CPU always does.</source>
        <translation>在显卡上只使用每次结果都逐位相同的计算核，使训练可以精确复现和续训。速度会慢一些。CPU 上始终如此。</translation>
    </message>
    <message>
        <source>%1 steps of %2 ms. The loss went from %3 to %4.</source>
        <translation>共 %1 步，每步 %2 毫秒。损失从 %3 变为 %4。</translation>
    </message>
    <message>
        <source>%1 %2 reached %3.</source>
        <translation>%1%2 达到 %3。</translation>
    </message>
    <message>
        <source>A stop and a resume changed no bit.</source>
        <translation>停止后再继续，结果逐位相同。</translation>
    </message>
    <message>
        <source>A stop and a resume changed the result.</source>
        <translation>停止后再继续，结果发生了变化。</translation>
    </message>
    <message>
        <source>A batch of %1 was planned at %2, and took %3.</source>
        <translation>批次大小为 %1 时，预计占用 %2，实际占用 %3。</translation>
    </message>
    <message>
        <source>There is no plan to go by.</source>
        <translation>没有可依据的内存估算。</translation>
    </message>
    <message>
        <source>The cap on memory had no effect.</source>
        <translation>内存上限没有起作用。</translation>
    </message>
    <message>
        <source>Use a BasicSR or traiNNer-redux option file, or a PaddleOCR detection config.</source>
        <translation>请使用 BasicSR 或 traiNNer-redux 的选项文件，或 PaddleOCR 的检测配置。</translation>
    </message>
    <message>
        <source>This network needs LR crops of %1 pixels or more.</source>
        <translation>此网络要求 LR 裁剪不小于 %1 像素。</translation>
    </message>
    <message>
        <source>Raise it.</source>
        <translation>请调大。</translation>
    </message>
    <message>
        <source>This network&apos;s batch norm needs a batch of %1 or more.</source>
        <translation>此网络的批归一化要求批大小不小于 %1。</translation>
    </message>
    <message>
        <source>Validation is off, so scores come from training images, and will flatter the model.</source>
        <translation>验证已关闭，得分将来自训练图像，因而会偏高。</translation>
    </message>
    <message>
        <source>Set it to true, and name the folders under datasets.val.</source>
        <translation>请设为 true，并在 datasets.val 下指定文件夹。</translation>
    </message>
    <message>
        <source>Change the crop size.</source>
        <translation>请更改裁剪尺寸。</translation>
    </message>
    <message>
        <source>The features do not divide by %1.</source>
        <translation>特征数不能被 %1 整除。</translation>
    </message>
    <message>
        <source>This config cannot describe this variant of %1.</source>
        <translation>此配置无法描述 %1 的这个变体。</translation>
    </message>
    <message>
        <source>Make a new project that starts from it.</source>
        <translation>请新建一个以它为起点的项目。</translation>
    </message>
    <message>
        <source>%1: time ×%2, memory ×%3</source>
        <translation>%1：耗时 ×%2，内存 ×%3</translation>
    </message>
    <message>
        <source>Real-time video</source>
        <translation>实时视频</translation>
    </message>
    <message>
        <source>A network that is fast enough for video. It trains on a graphics card.</source>
        <translation>速度足以处理视频的网络。需在显卡上训练。</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>A larger network, for sharper single pictures. It trains on a graphics card.</source>
        <translation>更大的网络，让单张图片更清晰。需在显卡上训练。</translation>
    </message>
    <message>
        <source>Best quality</source>
        <translation>最高质量</translation>
    </message>
    <message>
        <source>The highest scores, from a network that is slow to train and to run.</source>
        <translation>得分最高，但训练和运行都很慢。</translation>
    </message>
    <message>
        <source>No config can describe this variant of %1.</source>
        <translation>没有配置能描述 %1 的这个变体。</translation>
    </message>
    <message>
        <source>It is downloaded and fine-tuned, with its own network, unless you choose a file.</source>
        <translation>若未选择文件，则下载此模型并沿用其网络进行微调。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>How many times larger the output is. Starting weights bring their own, unless you choose one.</source>
        <translation>输出放大的倍数。若未选择，则沿用起始权重的倍率。</translation>
    </message>
    <message>
        <source>With what it takes to enlarge a picture, beside Compact.</source>
        <translation>附有放大一张图片的开销，以 Compact 为基准。</translation>
    </message>
    <message>
        <source>gt_size is set too.</source>
        <translation>同时还设置了 gt_size。</translation>
    </message>
    <message>
        <source>Inputs are made by degrading, so these are not used.</source>
        <translation>输入由退化生成，因此不会使用这些图像。</translation>
    </message>
    <message>
        <source>There must be one folder for each in dataroot_gt.</source>
        <translation>dataroot_gt 中的每个文件夹都须有一个对应的文件夹。</translation>
    </message>
    <message>
        <source>A list of images can go with only one folder.</source>
        <translation>图像列表只能搭配一个文件夹。</translation>
    </message>
    <message>
        <source>Remove it, or name one folder.</source>
        <translation>请删除它，或只指定一个文件夹。</translation>
    </message>
    <message>
        <source>Write auto, for example.</source>
        <translation>例如写 auto。</translation>
    </message>
    <message>
        <source>0 turns the loss off.</source>
        <translation>设为 0 即关闭该损失。</translation>
    </message>
    <message>
        <source>Give it a weight of 0, or use one of: %1.</source>
        <translation>请把权重设为 0，或使用以下之一：%1。</translation>
    </message>
    <message>
        <source>A GAN loss needs a discriminator.</source>
        <translation>GAN 损失需要判别器。</translation>
    </message>
    <message>
        <source>Add network_d with the type dunet, and train.optim_d.</source>
        <translation>请添加类型为 dunet 的 network_d，以及 train.optim_d。</translation>
    </message>
    <message>
        <source>This loss needs the moving average.</source>
        <translation>此损失需要滑动平均。</translation>
    </message>
    <message>
        <source>Set train.ema_decay to 0.999, for example.</source>
        <translation>例如把 train.ema_decay 设为 0.999。</translation>
    </message>
    <message>
        <source>These must be two odd numbers, the smaller first.</source>
        <translation>必须是两个奇数，较小的在前。</translation>
    </message>
    <message>
        <source>%1 is not measured. Training is the same without it.</source>
        <translation>不会计算 %1，这不影响训练。</translation>
    </message>
    <message>
        <source>The side of the crop that is degraded. If empty, 32 more than the final one.</source>
        <translation>用于退化的裁剪边长。留空则比最终裁剪大 32。</translation>
    </message>
    <message>
        <source>How many times larger the output is.</source>
        <translation>输出放大的倍数。</translation>
    </message>
    <message>
        <source>A .state file to go on from, ours or traiNNer-redux&apos;s. Resuming finds the newest one without this.</source>
        <translation>用于续训的 .state 文件，可来自 Sharpbox 或 traiNNer-redux。续训时无需此项也能找到最新的。</translation>
    </message>
    <message>
        <source>A step that is not finite is always skipped.</source>
        <translation>出现非有限值的步总会被跳过。</translation>
    </message>
    <message>
        <source>Use Export, or sharpbox export.</source>
        <translation>请使用“导出”页或 sharpbox export。</translation>
    </message>
    <message>
        <source>The folder of high-resolution images, or several in square brackets.</source>
        <translation>高分辨率图像的文件夹；多个文件夹请写在方括号内。</translation>
    </message>
    <message>
        <source>A file that names the images to use, one on each line. Otherwise all are used.</source>
        <translation>列出要使用的图像的文件，每行一个。否则全部使用。</translation>
    </message>
    <message>
        <source>The side of a training crop in the LR image. Smaller images are skipped.</source>
        <translation>训练裁剪在 LR 图像中的边长。更小的图像会被跳过。</translation>
    </message>
    <message>
        <source>Remove it to have the inputs made by bicubic shrinking.</source>
        <translation>删除此项后，输入将由双三次插值缩小生成。</translation>
    </message>
    <message>
        <source>Set it to false to train without mixing batches.</source>
        <translation>设为 false 即可在不混合批次的情况下训练。</translation>
    </message>
    <message>
        <source>It matters only with %1.</source>
        <translation>仅在使用 %1 时才有意义。</translation>
    </message>
    <message>
        <source>compact and span are fast, realplksr is in between, and dat is the best and slowest.</source>
        <translation>compact 和 span 速度快，realplksr 居中，dat 效果最好但最慢。</translation>
    </message>
    <message>
        <source>Both judge each pixel.</source>
        <translation>两者都逐像素判别。</translation>
    </message>
    <message>
        <source>AdamW decays weights apart from the gradient. SOAP needs far fewer steps, each a little slower.</source>
        <translation>AdamW 的权重衰减独立于梯度。SOAP 所需步数少得多，但每步稍慢。</translation>
    </message>
    <message>
        <source>If empty, 0 for Adam, and 0.01 for the others.</source>
        <translation>留空时，Adam 为 0，其他为 0.01。</translation>
    </message>
    <message>
        <source>The decay of the mean gradient and of its square. If empty, 0.9 and 0.999, or both 0.95 for SOAP.</source>
        <translation>梯度均值及其平方的衰减率。留空时为 0.9 和 0.999，SOAP 则均为 0.95。</translation>
    </message>
    <message>
        <source>Basis every</source>
        <translation>基的更新间隔</translation>
    </message>
    <message>
        <source>The steps after which SOAP renews its eigenvectors.</source>
        <translation>SOAP 每隔多少步更新一次特征向量。</translation>
    </message>
    <message>
        <source>Longest axis</source>
        <translation>最长轴</translation>
    </message>
    <message>
        <source>A longer axis of a tensor is not preconditioned.</source>
        <translation>张量中更长的轴不做预条件处理。</translation>
    </message>
    <message>
        <source>Merge axes</source>
        <translation>合并轴</translation>
    </message>
    <message>
        <source>Join neighbouring axes, up to that length.</source>
        <translation>合并相邻的轴，直到该长度为止。</translation>
    </message>
    <message>
        <source>EMA warm-up</source>
        <translation>EMA 预热</translation>
    </message>
    <message>
        <source>At step n, the decay is at most 1 - n to the minus this. 0.75 suits a new network.</source>
        <translation>第 n 步的衰减率不超过 1 减去 n 的负此值次方。从头训练宜用 0.75。</translation>
    </message>
    <message>
        <source>EMA from</source>
        <translation>EMA 起始步</translation>
    </message>
    <message>
        <source>Until this step, the average is a copy of the weights.</source>
        <translation>在此步之前，平均值就是权重的副本。</translation>
    </message>
    <message>
        <source>Clip gradients</source>
        <translation>梯度裁剪</translation>
    </message>
    <message>
        <source>Scale down a network&apos;s gradient if its norm is too large.</source>
        <translation>网络梯度的范数过大时将其缩小。</translation>
    </message>
    <message>
        <source>Largest norm</source>
        <translation>最大范数</translation>
    </message>
    <message>
        <source>For clipping.</source>
        <translation>用于梯度裁剪。</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>The steps in which the rate falls to its lowest.</source>
        <translation>学习率降到最低所用的步数。</translation>
    </message>
    <message>
        <source>A resumed run always follows the config&apos;s schedule.</source>
        <translation>续训总是遵循配置中的学习率计划。</translation>
    </message>
    <message>
        <source>Losses</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Resize modes</source>
        <translation>缩放方式</translation>
    </message>
    <message>
        <source>The filters to draw from.</source>
        <translation>从这些滤波器中随机选取。</translation>
    </message>
    <message>
        <source>One for each filter.</source>
        <translation>每个滤波器一个。</translation>
    </message>
    <message>
        <source>Sharpening size</source>
        <translation>锐化尺寸</translation>
    </message>
    <message>
        <source>The smallest and largest side of its kernel.</source>
        <translation>其卷积核的最小和最大边长。</translation>
    </message>
    <message>
        <source>Thick lines</source>
        <translation>线条加粗</translation>
    </message>
    <message>
        <source>The chance of making dark lines bolder.</source>
        <translation>加粗深色线条的概率。</translation>
    </message>
    <message>
        <source>Kernel size</source>
        <translation>卷积核尺寸</translation>
    </message>
    <message>
        <source>round %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>Blur</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Its chance.</source>
        <translation>其概率。</translation>
    </message>
    <message>
        <source>final</source>
        <translation>最后</translation>
    </message>
    <message>
        <source>traiNNer-redux ignores it too.</source>
        <translation>traiNNer-redux 同样会忽略它。</translation>
    </message>
    <message>
        <source>The Data page shows each stage.</source>
        <translation>“数据”页会显示每个阶段。</translation>
    </message>
    <message>
        <source>Validate</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Use the validation images. Otherwise a few training images are scored.</source>
        <translation>使用验证图像。否则对几张训练图像评分。</translation>
    </message>
    <message>
        <source>Tiles are as large as the memory allows.</source>
        <translation>分块会取内存允许的最大尺寸。</translation>
    </message>
    <message>
        <source>Use these scores</source>
        <translation>使用这些指标</translation>
    </message>
    <message>
        <source>Otherwise PSNR is measured.</source>
        <translation>否则计算 PSNR。</translation>
    </message>
    <message>
        <source>Mixed precision</source>
        <translation>混合精度</translation>
    </message>
    <message>
        <source>On an RTX GPU it is quicker, and takes less memory.</source>
        <translation>在 RTX 显卡上更快，也更省显存。</translation>
    </message>
    <message>
        <source>Instead of fp16, from RTX 30 on. A network that overflows in fp16 always gets it.</source>
        <translation>代替 fp16，需 RTX 30 或更新的显卡。在 fp16 下会溢出的网络总是使用它。</translation>
    </message>
    <message>
        <source>Sharpbox chooses the order of its tensors itself.</source>
        <translation>Sharpbox 会自行选择张量的内存布局。</translation>
    </message>
    <message>
        <source>See sharpbox.tf32.</source>
        <translation>请参见 sharpbox.tf32。</translation>
    </message>
    <message>
        <source>There is nothing to compile.</source>
        <translation>没有需要编译的内容。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Of the weights files.</source>
        <translation>权重文件的格式。</translation>
    </message>
    <message>
        <source>SRVGGNetCompact and SPAN are small and fast. The others need a GPU. RRDBNet is ESRGAN&apos;s network.</source>
        <translation>SRVGGNetCompact 和 SPAN 小而快，其余需要显卡。RRDBNet 是 ESRGAN 的网络。</translation>
    </message>
    <message>
        <source>Write the losses as pixel_opt, perceptual_opt and gan_opt. If this is a traiNNer-redux file, remove model_type.</source>
        <translation>请把损失写成 pixel_opt、perceptual_opt 和 gan_opt。如果这是 traiNNer-redux 的文件，请删除 model_type。</translation>
    </message>
    <message>
        <source>Remove it to train without clipping, which only traiNNer-redux&apos;s files have.</source>
        <translation>删除此项即可不裁剪梯度；只有 traiNNer-redux 的文件支持梯度裁剪。</translation>
    </message>
    <message>
        <source>Name one image on each line, or remove the setting to use the whole folder.</source>
        <translation>每行写一张图像，或删除此设置以使用整个文件夹。</translation>
    </message>
    <message>
        <source>For PairedImageDataset: a file that names the images to use, one on each line. Otherwise all are used.</source>
        <translation>用于 PairedImageDataset：列出要使用的图像的文件，每行一张。不设置则使用全部图像。</translation>
    </message>
    <message>
        <source>Real-ESRGAN&apos;s list</source>
        <translation>Real-ESRGAN 的列表</translation>
    </message>
    <message>
        <source>The same for the other two types. A line may name a pair.</source>
        <translation>同上，用于另外两种类型。一行可以写一对图像。</translation>
    </message>
    <message>
        <source>The section&apos;s name tells it.</source>
        <translation>由所在小节的名称决定。</translation>
    </message>
    <message>
        <source>The top-level scale is used.</source>
        <translation>使用的是顶层的 scale。</translation>
    </message>
    <message>
        <source>Keep odd pairs</source>
        <translation>保留异常图像对</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>增长通道数</translation>
    </message>
    <message>
        <source>How far a box grows from the shrunk text. Long lines need more.</source>
        <translation>框从收缩后的文字向外扩张的程度。长文本行需要更大的值。</translation>
    </message>
    <message>
        <source>Unclip ratio</source>
        <translation>扩张比例</translation>
    </message>
    <message>
        <source>Most boxes</source>
        <translation>最多框数</translation>
    </message>
    <message>
        <source>Dilate</source>
        <translation>膨胀</translation>
    </message>
    <message>
        <source>Thicken the text by a pixel first.</source>
        <translation>先把文字区域加粗一个像素。</translation>
    </message>
    <message>
        <source>Score mode</source>
        <translation>评分方式</translation>
    </message>
    <message>
        <source>fast averages over a box&apos;s rectangle, and slow over its outline.</source>
        <translation>fast 在框的矩形内取平均，slow 在其轮廓内取平均。</translation>
    </message>
    <message>
        <source>Box type</source>
        <translation>框类型</translation>
    </message>
    <message>
        <source>poly follows curved text.</source>
        <translation>poly 可以贴合弯曲的文字。</translation>
    </message>
    <message>
        <source>Score threshold</source>
        <translation>得分阈值</translation>
    </message>
    <message>
        <source>A last filter, on the same score as the box threshold. PaddleOCR ignores it.</source>
        <translation>最后一道过滤，作用于与框阈值相同的得分。PaddleOCR 会忽略它。</translation>
    </message>
    <message>
        <source>Minimum size</source>
        <translation>最小尺寸</translation>
    </message>
    <message>
        <source>A region with a shorter side, in pixels of the map, is dropped. PaddleOCR always uses 3.</source>
        <translation>短边（以概率图像素计）小于此值的区域会被丢弃。PaddleOCR 固定为 3。</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Validate every</source>
        <translation>验证间隔</translation>
    </message>
    <message>
        <source>In steps, or [start, interval]. A run is also validated at its end.</source>
        <translation>以步计，或写成 [起始, 间隔]。训练结束时也会验证。</translation>
    </message>
    <message>
        <source>Precision, recall and Hmean at IoU 0.5.</source>
        <translation>IoU 为 0.5 时的精确率、召回率和 Hmean。</translation>
    </message>
    <message>
        <source>Best by</source>
        <translation>最佳依据</translation>
    </message>
    <message>
        <source>The score that decides which weights are best.</source>
        <translation>用来决定最佳权重的指标。</translation>
    </message>
    <message>
        <source>Fixed size</source>
        <translation>固定尺寸</translation>
    </message>
    <message>
        <source>Height and width, in multiples of 32. It wins over the other sizes.</source>
        <translation>高和宽，须为 32 的倍数。它优先于其他尺寸设置。</translation>
    </message>
    <message>
        <source>With a fixed size, keep only its height.</source>
        <translation>使用固定尺寸时，只保留其高度。</translation>
    </message>
    <message>
        <source>Side limit</source>
        <translation>边长限制</translation>
    </message>
    <message>
        <source>With no size set at all, the short side is at least 736.</source>
        <translation>未设置任何尺寸时，短边至少为 736。</translation>
    </message>
    <message>
        <source>Limit type</source>
        <translation>限制方式</translation>
    </message>
    <message>
        <source>min enlarges the short side, max shrinks the long one, and resize_long sets it.</source>
        <translation>min 放大短边，max 缩小长边，resize_long 直接指定长边。</translation>
    </message>
    <message>
        <source>Long side</source>
        <translation>长边</translation>
    </message>
    <message>
        <source>Scale to this, then round up to multiples of 128.</source>
        <translation>缩放到此长度，再向上取整为 128 的倍数。</translation>
    </message>
    <message>
        <source>Every image is scored.</source>
        <translation>每张图像都会评分。</translation>
    </message>
    <message>
        <source>Images are scored one at a time.</source>
        <translation>图像逐张评分。</translation>
    </message>
    <message>
        <source>Saving and logging</source>
        <translation>保存与日志</translation>
    </message>
    <message>
        <source>Keep every</source>
        <translation>保留间隔</translation>
    </message>
    <message>
        <source>In epochs: iter_epoch_N. The latest and best weights are always kept.</source>
        <translation>以轮计：iter_epoch_N。最新和最佳权重总会保留。</translation>
    </message>
    <message>
        <source>Log every</source>
        <translation>日志间隔</translation>
    </message>
    <message>
        <source>Steps between lines of the log.</source>
        <translation>两行日志之间的步数。</translation>
    </message>
    <message>
        <source>TensorBoard</source>
        <translation>TensorBoard</translation>
    </message>
    <message>
        <source>Also write event files, under tb_logger in the run&apos;s folder.</source>
        <translation>同时写入事件文件，位于训练文件夹的 tb_logger 下。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Use a GPU</source>
        <translation>使用显卡</translation>
    </message>
    <message>
        <source>If there is none, training runs on the CPU.</source>
        <translation>没有显卡时在 CPU 上训练。</translation>
    </message>
    <message>
        <source>Share batch norm</source>
        <translation>同步批归一化</translation>
    </message>
    <message>
        <source>With several devices, normalise over all their batches together.</source>
        <translation>使用多个设备时，对所有设备的批一起归一化。</translation>
    </message>
    <message>
        <source>Another spelling of Global.use_sync_bn.</source>
        <translation>Global.use_sync_bn 的另一种写法。</translation>
    </message>
    <message>
        <source>Gets a note: --gpus and --launcher decide this.</source>
        <translation>会给出提示：此项由 --gpus 和 --launcher 决定。</translation>
    </message>
    <message>
        <source>Only CUDA GPUs and the CPU are used.</source>
        <translation>只使用 CUDA 显卡和 CPU。</translation>
    </message>
    <message>
        <source>Mixed precision, on a GPU. sharpbox.precision wins over it.</source>
        <translation>在显卡上使用混合精度。sharpbox.precision 优先于此项。</translation>
    </message>
    <message>
        <source>Its 16-bit type.</source>
        <translation>所用的 16 位类型。</translation>
    </message>
    <message>
        <source>O2 is run as O1, which keeps the weights in 32 bits.</source>
        <translation>O2 按 O1 运行，权重保持 32 位。</translation>
    </message>
    <message>
        <source>held-out images</source>
        <translation>留出的图像</translation>
    </message>
    <message>
        <source>training images</source>
        <translation>训练图像</translation>
    </message>
    <message>
        <source>The loss scale that fp16 starts with.</source>
        <translation>fp16 的初始损失缩放系数。</translation>
    </message>
    <message>
        <source>The loss scale always adapts.</source>
        <translation>损失缩放系数总是自动调整。</translation>
    </message>
    <message>
        <source>The charts are in the Sharpbox window and in metrics.jsonl.</source>
        <translation>图表见 Sharpbox 窗口和 metrics.jsonl。</translation>
    </message>
    <message>
        <source>The log gives the mean since the last record.</source>
        <translation>日志给出的是自上一条记录以来的平均值。</translation>
    </message>
    <message>
        <source>--gpus and --launcher decide this.</source>
        <translation>此项由 --gpus 和 --launcher 决定。</translation>
    </message>
    <message>
        <source>Only Paddle uses it.</source>
        <translation>只有 Paddle 使用此项。</translation>
    </message>
    <message>
        <source>A cached map was removed while it was in use.</source>
        <translation>缓存的概率图在使用期间被删除了。</translation>
    </message>
    <message>
        <source>Open the model again.</source>
        <translation>请重新打开模型。</translation>
    </message>
    <message>
        <source>Document scans</source>
        <translation>文档扫描件</translation>
    </message>
    <message>
        <source>Scene text</source>
        <translation>场景文字</translation>
    </message>
    <message>
        <source>Dense small text</source>
        <translation>密集小字</translation>
    </message>
    <message>
        <source>No setting finds any labelled text.</source>
        <translation>任何设置都找不到已标注的文字。</translation>
    </message>
    <message>
        <source>Check that the model is trained, and that the labels belong to these images.</source>
        <translation>请确认模型已经训练过，且标注与这些图像对应。</translation>
    </message>
    <message>
        <source>No setting reaches a precision of %1. This is the most precise one.</source>
        <translation>没有设置能达到 %1 的精确率。这是精确率最高的一组。</translation>
    </message>
    <message>
        <source>Ask for a lower precision.</source>
        <translation>请降低对精确率的要求。</translation>
    </message>
    <message>
        <source>The gain does not hold on images that the search did not see.</source>
        <translation>在搜索未见过的图像上，这一提升并不成立。</translation>
    </message>
    <message>
        <source>Keep the values that you had, or label more images.</source>
        <translation>请保留原来的值，或标注更多图像。</translation>
    </message>
    <message>
        <source>Score %1.</source>
        <translation>得分 %1。</translation>
    </message>
    <message>
        <source>Hit: IoU %1, score %2.</source>
        <translation>命中：IoU %1，得分 %2。</translation>
    </message>
    <message>
        <source>An ignored region.</source>
        <translation>被忽略的区域。</translation>
    </message>
    <message>
        <source>Not counted: it lies in an ignored region, or has no area.</source>
        <translation>不计入：它位于忽略区域内，或面积为零。</translation>
    </message>
    <message>
        <source>False alarm: score %1, and no label here.</source>
        <translation>误检：得分 %1，此处没有标注。</translation>
    </message>
    <message>
        <source>False alarm: score %1, and IoU %2 at best.</source>
        <translation>误检：得分 %1，IoU 最高为 %2。</translation>
    </message>
    <message>
        <source>False alarm: score %1, and its label has another box.</source>
        <translation>误检：得分 %1，对应的标注已有另一个框。</translation>
    </message>
    <message>
        <source>Missed: too small. The minimum size is %1 pixels of the map, and %2 once grown.</source>
        <translation>漏检：太小。最小尺寸为概率图的 %1 像素，扩张后为 %2。</translation>
    </message>
    <message>
        <source>Missed: its outline closes around a hole as it grows. Try quads.</source>
        <translation>漏检：轮廓扩张时围出了空洞。请试试四边形。</translation>
    </message>
    <message>
        <source>Missed: score %1 is under %2 %3.</source>
        <translation>漏检：得分 %1 低于 %2 %3。</translation>
    </message>
    <message>
        <source>Missed: its box lies mostly in an ignored region, and does not count.</source>
        <translation>漏检：它的框大部分位于忽略区域内，不计入。</translation>
    </message>
    <message>
        <source>Missed: merged with a neighbour. A higher thresh may part them.</source>
        <translation>漏检：与相邻文字连在一起。调高 thresh 也许能分开。</translation>
    </message>
    <message>
        <source>Missed: split into %1 boxes. A lower thresh, or dilation, may join them.</source>
        <translation>漏检：被拆成了 %1 个框。调低 thresh 或启用膨胀也许能连起来。</translation>
    </message>
    <message>
        <source>Missed: IoU %1, and it must be above 0.5. The box is smaller than the label; try a higher unclip_ratio.</source>
        <translation>漏检：IoU 为 %1，须高于 0.5。框比标注小，请试试调高 unclip_ratio。</translation>
    </message>
    <message>
        <source>Missed: IoU %1, and it must be above 0.5. The box is larger than the label; try a lower unclip_ratio.</source>
        <translation>漏检：IoU 为 %1，须高于 0.5。框比标注大，请试试调低 unclip_ratio。</translation>
    </message>
    <message>
        <source>Missed: no response. The highest probability here is %1, and thresh is %2.</source>
        <translation>漏检：没有响应。此处最高概率为 %1，而 thresh 为 %2。</translation>
    </message>
    <message>
        <source>Missed: the image has more regions than max_candidates, which is %1.</source>
        <translation>漏检：图像中的区域数超过了 max_candidates（%1）。</translation>
    </message>
    <message>
        <source>Missed: too small a response. Only a few pixels here pass thresh.</source>
        <translation>漏检：响应太小。此处只有少数像素超过 thresh。</translation>
    </message>
    <message>
        <source>This is part of a model that was exported for Paddle Inference, which only Paddle reads.</source>
        <translation>这是为 Paddle Inference 导出的模型的一部分，只有 Paddle 能读取。</translation>
    </message>
    <message>
        <source>This must be a list whose items each have a type.</source>
        <translation>此处必须是列表，且每一项都有 type。</translation>
    </message>
    <message>
        <source>Begin each item with &quot;- type:&quot;.</source>
        <translation>每一项请以 &quot;- type:&quot; 开头。</translation>
    </message>
    <message>
        <source>This is in the list twice.</source>
        <translation>此项在列表中出现了两次。</translation>
    </message>
    <message>
        <source>This has no effect without %1.</source>
        <translation>没有 %1 时此项不起作用。</translation>
    </message>
    <message>
        <source>Use the training model&apos;s .pdparams, such as best_accuracy.pdparams.</source>
        <translation>请使用训练模型的 .pdparams，例如 best_accuracy.pdparams。</translation>
    </message>
    <message>
        <source>This file holds no detector&apos;s weights.</source>
        <translation>此文件中没有检测器的权重。</translation>
    </message>
    <message>
        <source>Use a .pdparams file.</source>
        <translation>请使用 .pdparams 文件。</translation>
    </message>
    <message>
        <source>This is not a whole MNIST file.</source>
        <translation>这不是完整的 MNIST 文件。</translation>
    </message>
    <message>
        <source>Download it again.</source>
        <translation>请重新下载。</translation>
    </message>
    <message>
        <source>This folder has no MNIST files.</source>
        <translation>此文件夹中没有 MNIST 文件。</translation>
    </message>
    <message>
        <source>It needs t10k-images-idx3-ubyte and t10k-labels-idx1-ubyte, or the train ones. They may be gzipped.</source>
        <translation>需要 t10k-images-idx3-ubyte 和 t10k-labels-idx1-ubyte，或对应的 train 文件。可以是 gzip 压缩的。</translation>
    </message>
    <message>
        <source>Install the newest NVIDIA Studio driver, choose Custom and &quot;Perform a clean installation&quot;, and restart. As a last resort, first remove the old one with Display Driver Uninstaller (DDU) in Safe Mode.</source>
        <translation>请安装最新的 NVIDIA Studio 驱动程序，选择“自定义”并勾选“执行清洁安装”，然后重启。实在不行，可先在安全模式下用 Display Driver Uninstaller（DDU）卸载旧驱动。</translation>
    </message>
    <message>
        <source>Install the newest NVIDIA driver of your distribution, and restart.</source>
        <translation>请安装所用发行版提供的最新 NVIDIA 驱动，然后重启。</translation>
    </message>
    <message>
        <source>The NVIDIA driver that is running and its libraries are of different versions, as after an update.</source>
        <translation>正在运行的 NVIDIA 驱动与其库的版本不一致，通常发生在更新之后。</translation>
    </message>
    <message>
        <source>Restart. If that does not help: %1</source>
        <translation>请重启。如果无效：%1</translation>
    </message>
    <message>
        <source>There is an NVIDIA GPU, but no driver for it.</source>
        <translation>检测到 NVIDIA 显卡，但没有安装驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is installed, but does not answer.</source>
        <translation>NVIDIA 驱动已安装，但没有响应。</translation>
    </message>
    <message>
        <source>Driver %1 runs CUDA up to %2, and this build needs CUDA %3: driver %4 or later.</source>
        <translation>驱动 %1 最高支持 CUDA %2，而此版本需要 CUDA %3：请使用 %4 或更新的驱动。</translation>
    </message>
    <message>
        <source>Driver %1 is for CUDA %2, and this build for %3. That usually works.</source>
        <translation>驱动 %1 对应 CUDA %2，而此版本对应 %3。通常可以正常工作。</translation>
    </message>
    <message>
        <source>%1 (capability %2) is too new for this build.</source>
        <translation>%1（计算能力 %2）对此版本来说太新。</translation>
    </message>
    <message>
        <source>%1 (capability %2) is too old for this build.</source>
        <translation>%1（计算能力 %2）对此版本来说太旧。</translation>
    </message>
    <message>
        <source>Use a newer build of Sharpbox. RTX 50 GPUs need CUDA 12.8 or later.</source>
        <translation>请使用更新的 Sharpbox。RTX 50 系列需要 CUDA 12.8 或更高版本。</translation>
    </message>
    <message>
        <source>%1 is listed, but a trial on it failed: %2</source>
        <translation>能看到 %1，但在其上试运行失败：%2</translation>
    </message>
    <message>
        <source>Close the programs that fill its memory.</source>
        <translation>请关闭占满其显存的程序。</translation>
    </message>
    <message>
        <source>%1 is older than a GTX 1050, the least that Sharpbox is made for.</source>
        <translation>%1 比 GTX 1050 更旧，而后者是 Sharpbox 的最低要求。</translation>
    </message>
    <message>
        <source>Expect it to be slow, and use the small presets.</source>
        <translation>速度会比较慢，请使用小型预设。</translation>
    </message>
    <message>
        <source>CUDA_VISIBLE_DEVICES is &quot;%1&quot;, which hides %2 of %3 GPUs.</source>
        <translation>CUDA_VISIBLE_DEVICES 为“%1”，隐藏了 %3 块显卡中的 %2 块。</translation>
    </message>
    <message>
        <source>Remove that variable, or list the GPUs to use, counting from 0. An entry that is no GPU hides all after it.</source>
        <translation>请删除该变量，或列出要使用的显卡（从 0 开始编号）。无效的条目会隐藏其后的所有显卡。</translation>
    </message>
    <message>
        <source>The driver lists a GPU, but CUDA cannot start: %1</source>
        <translation>驱动能看到显卡，但 CUDA 无法启动：%1</translation>
    </message>
    <message>
        <source>This is the CPU-only build of Sharpbox, so the NVIDIA GPU is not used.</source>
        <translation>这是仅支持 CPU 的 Sharpbox 版本，因此不会使用 NVIDIA 显卡。</translation>
    </message>
    <message>
        <source>Install the CUDA build. In a checkout, set SHARPBOX_VARIANT=cuda and start the run script again.</source>
        <translation>请安装 CUDA 版本。若从源码构建，请设置 SHARPBOX_VARIANT=cuda 后重新运行 run 脚本。</translation>
    </message>
    <message>
        <source>This laptop also has integrated graphics. Training uses the NVIDIA GPU, even if the screen does not.</source>
        <translation>这台笔记本还有集成显卡。即使屏幕不用 NVIDIA 显卡，训练也会使用它。</translation>
    </message>
    <message>
        <source>Plug it in: on its battery, the GPU is much slower.</source>
        <translation>请接通电源：使用电池时显卡会慢很多。</translation>
    </message>
    <message>
        <source>Only this laptop&apos;s integrated graphics were found, so training runs on the CPU.</source>
        <translation>只找到这台笔记本的集成显卡，因此在 CPU 上训练。</translation>
    </message>
    <message>
        <source>If it has an NVIDIA GPU, turn off the eco or integrated-only mode in its maker&apos;s program or in the BIOS.</source>
        <translation>如果它有 NVIDIA 显卡，请在厂商软件或 BIOS 中关闭节能模式或仅集显模式。</translation>
    </message>
    <message>
        <source>No NVIDIA GPU was found, so training runs on the CPU.</source>
        <translation>未找到 NVIDIA 显卡，因此在 CPU 上训练。</translation>
    </message>
    <message>
        <source>The small presets suit a CPU. The others need a GTX 1050 or better.</source>
        <translation>小型预设适合 CPU。其余预设需要 GTX 1050 或更好的显卡。</translation>
    </message>
    <message>
        <source>Sharpbox brings its own. Start it with no conda environment active, and take other copies out of %1.</source>
        <translation>Sharpbox 自带所需的库。请在未激活 conda 环境时启动它，并从 %1 中移除其他副本。</translation>
    </message>
    <message>
        <source>Two %1 libraries are loaded at once: %2 and %3.</source>
        <translation>同时加载了两个 %1 库：%2 和 %3。</translation>
    </message>
    <message>
        <source>%1 holds %2 copies of the %3 library. Sharpbox uses %4.</source>
        <translation>%1 中有 %2 份 %3 库。Sharpbox 使用的是 %4。</translation>
    </message>
    <message>
        <source>If another program fails with a DLL or version error, remove the copies that you do not need.</source>
        <translation>如果其他程序报 DLL 或版本错误，请移除不需要的副本。</translation>
    </message>
    <message>
        <source>cuDNN is missing, and convolutions need it.</source>
        <translation>缺少 cuDNN，而卷积需要它。</translation>
    </message>
    <message>
        <source>Install Sharpbox again. cuDNN comes with it.</source>
        <translation>请重新安装 Sharpbox，其中已包含 cuDNN。</translation>
    </message>
    <message>
        <source>cuDNN %1 was loaded, but this build needs %2.</source>
        <translation>加载的是 cuDNN %1，但此版本需要 %2。</translation>
    </message>
    <message>
        <source>KMP_DUPLICATE_LIB_OK lets two OpenMP libraries run together, which can give wrong results.</source>
        <translation>KMP_DUPLICATE_LIB_OK 允许两个 OpenMP 库同时运行，可能导致结果错误。</translation>
    </message>
    <message>
        <source>Remove that variable. Sharpbox does not need it.</source>
        <translation>请删除该变量。Sharpbox 不需要它。</translation>
    </message>
    <message>
        <source>CUDA Toolkit %1 is installed, and Sharpbox brings its own CUDA %2.</source>
        <translation>已安装 CUDA Toolkit %1，而 Sharpbox 自带 CUDA %2。</translation>
    </message>
    <message>
        <source>Leave it. The two need not match: only the driver matters.</source>
        <translation>无需处理。两者不必一致，只有驱动版本才重要。</translation>
    </message>
    <message>
        <source>This system is older than Windows 11 21H2.</source>
        <translation>此系统低于 Windows 11 21H2。</translation>
    </message>
    <message>
        <source>Update Windows. Sharpbox is not made for earlier versions.</source>
        <translation>请更新 Windows。Sharpbox 不是为更早的版本设计的。</translation>
    </message>
    <message>
        <source>There is %1 of RAM, and Sharpbox needs 8 GB.</source>
        <translation>内存为 %1，而 Sharpbox 需要 8 GB。</translation>
    </message>
    <message>
        <source>Close other programs, and use small batches and few loader threads.</source>
        <translation>请关闭其他程序，并使用较小的批和较少的加载线程。</translation>
    </message>
    <message>
        <source>Only %1 of the disk is free, and runs need 10 GB.</source>
        <translation>磁盘只剩 %1，而训练需要 10 GB。</translation>
    </message>
    <message>
        <source>Free some space, or keep projects on another disk.</source>
        <translation>请释放一些空间，或把项目放在其他磁盘上。</translation>
    </message>
    <message>
        <source>%1, capability %2, %3</source>
        <translation>%1，计算能力 %2，%3</translation>
    </message>
    <message>
        <source>Training runs on the CPU.</source>
        <translation>在 CPU 上训练。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>RAM</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Free disk</source>
        <translation>磁盘剩余</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>NVIDIA driver</source>
        <translation>NVIDIA 驱动</translation>
    </message>
    <message>
        <source>The driver&apos;s CUDA</source>
        <translation>驱动支持的 CUDA</translation>
    </message>
    <message>
        <source>CUDA Toolkit</source>
        <translation>CUDA Toolkit</translation>
    </message>
    <message>
        <source>LibTorch</source>
        <translation>LibTorch</translation>
    </message>
    <message>
        <source>Built with CUDA</source>
        <translation>构建所用 CUDA</translation>
    </message>
    <message>
        <source>Built with cuDNN</source>
        <translation>构建所用 cuDNN</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>显卡 %1</translation>
    </message>
    <message>
        <source>%1. Its trial passed.</source>
        <translation>%1。试运行通过。</translation>
    </message>
    <message>
        <source>%1. Its trial failed.</source>
        <translation>%1。试运行失败。</translation>
    </message>
    <message>
        <source>Unused GPU</source>
        <translation>未使用的显卡</translation>
    </message>
    <message>
        <source>Failed: %1</source>
        <translation>失败：%1</translation>
    </message>
    <message>
        <source>Off by %1.</source>
        <translation>误差 %1。</translation>
    </message>
    <message>
        <source>%1% right.</source>
        <translation>正确率 %1%。</translation>
    </message>
    <message>
        <source>%1 times the CPU. %2</source>
        <translation>是 CPU 的 %1 倍。%2</translation>
    </message>
    <message>
        <source>A newer Sharpbox wrote this report.</source>
        <translation>此报告由更新版本的 Sharpbox 生成。</translation>
    </message>
    <message>
        <source>This is not a report of Sharpbox&apos;s doctor.</source>
        <translation>这不是 Sharpbox 的诊断报告。</translation>
    </message>
    <message>
        <source>Choose a file that sharpbox doctor --save or the System page wrote.</source>
        <translation>请选择由 sharpbox doctor --save 或“系统”页保存的文件。</translation>
    </message>
    <message>
        <source>%1 samples in a row could not be used. The last: %2</source>
        <translation>连续 %1 个样本无法使用。最后一个：%2</translation>
    </message>
    <message>
        <source>Check that the data is still there, then resume.</source>
        <translation>请确认数据仍然存在，然后继续训练。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a device.</source>
        <translation>“%1”不是设备。</translation>
    </message>
    <message>
        <source>Use auto, cpu, cuda or cuda:N.</source>
        <translation>请使用 auto、cpu、cuda 或 cuda:N。</translation>
    </message>
    <message>
        <source>There is no %1: the GPUs are numbered from 0 to %2.</source>
        <translation>没有 %1：显卡编号为 0 到 %2。</translation>
    </message>
    <message>
        <source>Run sharpbox doctor to list them.</source>
        <translation>运行 sharpbox doctor 可列出所有显卡。</translation>
    </message>
    <message>
        <source>There is no %1. %2</source>
        <translation>没有 %1。%2</translation>
    </message>
    <message>
        <source>Use cpu. %1</source>
        <translation>请使用 cpu。%1</translation>
    </message>
    <message>
        <source>The config is for %1 GPUs, and %2 were found.</source>
        <translation>配置要求 %1 块显卡，而只找到 %2 块。</translation>
    </message>
    <message>
        <source>Set it to 1. For the same batch in all, set sharpbox.accumulation_steps to %1.</source>
        <translation>请设为 1。若要保持总批大小不变，请把 sharpbox.accumulation_steps 设为 %1。</translation>
    </message>
    <message>
        <source>%1 is listed twice, or beside another kind of device.</source>
        <translation>%1 重复出现，或与其他类型的设备混用。</translation>
    </message>
    <message>
        <source>List each GPU once: cuda:0,cuda:1.</source>
        <translation>每块显卡只列一次：cuda:0,cuda:1。</translation>
    </message>
    <message>
        <source>Training runs on the CPU. %1</source>
        <translation>在 CPU 上训练。%1</translation>
    </message>
    <message>
        <source>Mixed precision is slower on most CPUs, so it is off.</source>
        <translation>混合精度在大多数 CPU 上更慢，因此未启用。</translation>
    </message>
    <message>
        <source>To use it all the same, set sharpbox.precision.</source>
        <translation>若仍要使用，请设置 sharpbox.precision。</translation>
    </message>
    <message>
        <source>%1 has no bf16, so fp16 is used.</source>
        <translation>%1 不支持 bf16，改用 fp16。</translation>
    </message>
    <message>
        <source>Training is in mixed precision, with %1.</source>
        <translation>使用 %1 混合精度训练。</translation>
    </message>
    <message>
        <source>Memory cannot be measured while a run is under way.</source>
        <translation>训练进行期间无法测量内存。</translation>
    </message>
    <message>
        <source>The exported model differs from the trained one by %1, so it was not written.</source>
        <translation>导出的模型与训练的模型相差 %1，因此未写入。</translation>
    </message>
    <message>
        <source>Export it in 32 bits.</source>
        <translation>请以 32 位导出。</translation>
    </message>
    <message>
        <source>Try an earlier checkpoint. If that fails too, please report it.</source>
        <translation>请试试更早的检查点。如果仍然失败，请反馈给我们。</translation>
    </message>
    <message>
        <source>Not even a batch of 1 fits in the memory of %1.</source>
        <translation>%1 的内存连批大小 1 都放不下。</translation>
    </message>
    <message>
        <source>Use a smaller crop, mixed precision or activation checkpointing.</source>
        <translation>请使用更小的裁剪、混合精度或激活重计算。</translation>
    </message>
    <message>
        <source>It has not answered for %1 seconds.</source>
        <translation>它已有 %1 秒没有响应。</translation>
    </message>
    <message>
        <source>Its connection was closed.</source>
        <translation>它的连接已关闭。</translation>
    </message>
    <message>
        <source>Meeting %1 ranks at %2, port %3.</source>
        <translation>正在 %2 的端口 %3 与 %1 个进程会合。</translation>
    </message>
    <message>
        <source>Gradients go over %1.</source>
        <translation>梯度通过 %1 传输。</translation>
    </message>
    <message>
        <source>The ranks could not meet: %1</source>
        <translation>各进程未能会合：%1</translation>
    </message>
    <message>
        <source>Check that port %1 of %2 is free and can be reached. With several networks, name one in GLOO_SOCKET_IFNAME.</source>
        <translation>请确认 %2 的端口 %1 未被占用且可以访问。有多个网络时，请在 GLOO_SOCKET_IFNAME 中指定一个。</translation>
    </message>
    <message>
        <source>The ranks differ in their network, data, batch, seed or precision.</source>
        <translation>各进程的网络、数据、批大小、种子或精度不一致。</translation>
    </message>
    <message>
        <source>Give every rank the same config and the same files.</source>
        <translation>请让每个进程使用相同的配置和文件。</translation>
    </message>
    <message>
        <source>The training images are kept on the device.</source>
        <translation>训练图像保存在设备上。</translation>
    </message>
    <message>
        <source>Memory ran out, so the step is done again. %1</source>
        <translation>内存不足，将重做这一步。%1</translation>
    </message>
    <message>
        <source>The training images now stay off the device.</source>
        <translation>训练图像不再保存在设备上。</translation>
    </message>
    <message>
        <source>The batch is now %1, with %2 accumulation steps.</source>
        <translation>批大小现为 %1，累积 %2 步。</translation>
    </message>
    <message>
        <source>Activations are now computed again instead of being kept.</source>
        <translation>激活值现改为重新计算，不再保留。</translation>
    </message>
    <message>
        <source>This state is passed over for the one before. %1</source>
        <translation>已跳过此状态，改用前一个。%1</translation>
    </message>
    <message>
        <source>Resuming from step %1.</source>
        <translation>从第 %1 步继续。</translation>
    </message>
    <message>
        <source>There is no state to resume from, so a new run starts.</source>
        <translation>没有可供继续的状态，因此开始新的训练。</translation>
    </message>
    <message>
        <source>A run needs a folder of its own, and this one holds %1.</source>
        <translation>每次训练需要独立的文件夹，而此文件夹中有 %1。</translation>
    </message>
    <message>
        <source>Give the run another name or folder.</source>
        <translation>请为这次训练换一个名称或文件夹。</translation>
    </message>
    <message>
        <source>The earlier run was kept as %1.</source>
        <translation>之前的训练已保留为 %1。</translation>
    </message>
    <message>
        <source>%1 holds values that are not finite numbers.</source>
        <translation>%1 含有非有限数值。</translation>
    </message>
    <message>
        <source>Use an earlier checkpoint.</source>
        <translation>请使用更早的检查点。</translation>
    </message>
    <message>
        <source>The run already has all its %1 steps.</source>
        <translation>这次训练已完成全部 %1 步。</translation>
    </message>
    <message>
        <source>All %1 replicas had equal weights at every checkpoint.</source>
        <translation>在每个检查点，全部 %1 个副本的权重都一致。</translation>
    </message>
    <message>
        <source>Finished %1 steps in %2.</source>
        <translation>已完成 %1 步，用时 %2。</translation>
    </message>
    <message>
        <source>Stopped and saved at step %1.</source>
        <translation>已在第 %1 步停止并保存。</translation>
    </message>
    <message>
        <source>The disk is full, so the run is paused.</source>
        <translation>磁盘已满，训练已暂停。</translation>
    </message>
    <message>
        <source>Another program holds this file, or it is read-only.</source>
        <translation>此文件正被其他程序占用，或者是只读文件。</translation>
    </message>
    <message>
        <source>Close that program or make the file writable, and try again.</source>
        <translation>请关闭该程序或取消文件的只读属性，然后重试。</translation>
    </message>
    <message>
        <source>%1, at %2 / %3 / %4</source>
        <translation>%1，参数 %2 / %3 / %4</translation>
    </message>
    <message>
        <source>Another program holds this file, or it is read-only, so the run is paused.</source>
        <translation>此文件正被其他程序占用，或者是只读文件，因此训练已暂停。</translation>
    </message>
    <message>
        <source>Close that program or make the file writable, and it goes on by itself.</source>
        <translation>关闭该程序或取消文件的只读属性后，训练会自动继续。</translation>
    </message>
    <message>
        <source>Free some space, and it goes on by itself. Stopping now would lose the steps since the last save.</source>
        <translation>释放一些空间后会自动继续。现在停止会丢失上次保存之后的进度。</translation>
    </message>
    <message>
        <source>There is room on the disk again.</source>
        <translation>磁盘又有空间了。</translation>
    </message>
    <message>
        <source>The file is free again.</source>
        <translation>文件已可以写入。</translation>
    </message>
    <message>
        <source>Step %1 was skipped, because its loss is not a finite number.</source>
        <translation>第 %1 步的损失不是有限数值，已跳过。</translation>
    </message>
    <message>
        <source>The loss was not a finite number for %1 steps in a row.</source>
        <translation>损失连续 %1 步不是有限数值。</translation>
    </message>
    <message>
        <source>Lower the learning rate, then resume from the last checkpoint.</source>
        <translation>请调低学习率，然后从最近的检查点继续。</translation>
    </message>
    <message>
        <source>Use bf16 or fp32, or lower the learning rate. Then resume from the last checkpoint.</source>
        <translation>请使用 bf16 或 fp32，或调低学习率，然后从最近的检查点继续。</translation>
    </message>
    <message>
        <source>A validation or a preview was left out. %1</source>
        <translation>跳过了一次验证或预览。%1</translation>
    </message>
    <message>
        <source>The replicas&apos; weights had drifted apart, and all now have the first one&apos;s.</source>
        <translation>各副本的权重出现了偏差，现已统一为第一个副本的权重。</translation>
    </message>
    <message>
        <source>That can happen with GPUs of different kinds.</source>
        <translation>使用不同型号的显卡时可能出现这种情况。</translation>
    </message>
    <message>
        <source>Saved at step %1.</source>
        <translation>已在第 %1 步保存。</translation>
    </message>
    <message>
        <source>This state does not fit the config, first at %1/%2.</source>
        <translation>此状态与配置不匹配，第一处是 %1/%2。</translation>
    </message>
    <message>
        <source>Put the network, optimiser and EMA settings back as they are in the run&apos;s config.yml, or start a new run.</source>
        <translation>请把网络、优化器和 EMA 设置恢复成该训练 config.yml 中的值，或开始新的训练。</translation>
    </message>
    <message>
        <source>Cut it into smaller images.</source>
        <translation>请把它切成较小的图像。</translation>
    </message>
    <message>
        <source>The image is too large: the limits are %1 pixels, and a million a side.</source>
        <translation>图像过大：上限为 %1 像素，每边一百万像素。</translation>
    </message>
    <message>
        <source>This image is damaged, cut off, or not an image.</source>
        <translation>此图像已损坏、不完整，或不是图像。</translation>
    </message>
    <message>
        <source>Save it again as PNG or JPEG, or remove it.</source>
        <translation>请重新保存为 PNG 或 JPEG，或删除它。</translation>
    </message>
    <message>
        <source>This image&apos;s pixel format is not supported.</source>
        <translation>不支持此图像的像素格式。</translation>
    </message>
    <message>
        <source>Save it as a PNG with 8 or 16 bits.</source>
        <translation>请保存为 8 位或 16 位的 PNG。</translation>
    </message>
    <message>
        <source>A %1 file cannot hold this image&apos;s transparency or 16 bits.</source>
        <translation>%1 文件无法保存此图像的透明度或 16 位数据。</translation>
    </message>
    <message>
        <source>End the name in .png.</source>
        <translation>请使用 .png 扩展名。</translation>
    </message>
    <message>
        <source>The image could not be saved as &quot;%1&quot;.</source>
        <translation>无法把图像保存为“%1”。</translation>
    </message>
    <message>
        <source>There is no such folder.</source>
        <translation>没有这个文件夹。</translation>
    </message>
    <message>
        <source>This folder holds no images.</source>
        <translation>此文件夹中没有图像。</translation>
    </message>
    <message>
        <source>Choose the folder that has the PNG, JPEG, BMP, TIFF or WebP files directly in it.</source>
        <translation>请选择直接包含 PNG、JPEG、BMP、TIFF 或 WebP 文件的文件夹。</translation>
    </message>
    <message>
        <source>auto, cpu, cuda or cuda:N. A list such as cuda:0,cuda:1 trains a replica on each.</source>
        <translation>auto、cpu、cuda 或 cuda:N。写成 cuda:0,cuda:1 这样的列表，则每个设备训练一个副本。</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>计算精度</translation>
    </message>
    <message>
        <source>bf16 and fp16 are quicker on an RTX GPU, and take less memory. auto picks the best that the GPU has.</source>
        <translation>在 RTX 显卡上，bf16 和 fp16 更快，也更省显存。auto 会选择显卡支持的最佳精度。</translation>
    </message>
    <message>
        <source>Accumulation steps</source>
        <translation>累积步数</translation>
    </message>
    <message>
        <source>Batches whose gradients are averaged in one step. It gives a larger batch without more memory.</source>
        <translation>一步之内对多少个批的梯度取平均。不增加内存即可得到更大的批。</translation>
    </message>
    <message>
        <source>Memory cap</source>
        <translation>内存上限</translation>
    </message>
    <message>
        <source>The share of the device&apos;s memory that tensors may take. On Windows a GPU is capped just under what is free, since its driver would spill into RAM. 1 lifts the cap.</source>
        <translation>张量最多可占设备内存的比例。在 Windows 上，显卡的上限默认略低于空闲显存，否则驱动会溢出到内存。设为 1 则不限制。</translation>
    </message>
    <message>
        <source>Keep images</source>
        <translation>图像存放位置</translation>
    </message>
    <message>
        <source>On the device, super-resolution crops need no loader. auto does that if the images take under an eighth of a GPU.</source>
        <translation>图像放在设备上时，超分辨率的裁剪不需要加载器。若图像不到显存的八分之一，auto 会这样做。</translation>
    </message>
    <message>
        <source>Search kernels</source>
        <translation>搜索最快算法</translation>
    </message>
    <message>
        <source>Let cuDNN time its kernels in the first step, and keep the quickest.</source>
        <translation>让 cuDNN 在第一步测试各种算法，并选用最快的。</translation>
    </message>
    <message>
        <source>TF32</source>
        <translation>TF32</translation>
    </message>
    <message>
        <source>On RTX 30 and later, run fp32 convolutions on the tensor cores, with 10-bit precision.</source>
        <translation>在 RTX 30 及更新的显卡上，用张量核心以 10 位精度运行 fp32 卷积。</translation>
    </message>
    <message>
        <source>With --launcher. Gloo is used where there is no NCCL, and on the CPU.</source>
        <translation>配合 --launcher 使用。没有 NCCL 时以及在 CPU 上使用 Gloo。</translation>
    </message>
    <message>
        <source>Where the ranks meet under SLURM, or if MASTER_PORT is not set.</source>
        <translation>在 SLURM 下或未设置 MASTER_PORT 时，各进程会合的端口。</translation>
    </message>
    <message>
        <source>env:// or tcp://HOST:PORT.</source>
        <translation>env:// 或 tcp://HOST:PORT。</translation>
    </message>
    <message>
        <source>With --launcher: the seconds of silence after which a rank counts as dead.</source>
        <translation>配合 --launcher 使用：进程无响应多少秒后视为已退出。</translation>
    </message>
    <message>
        <source>Safeguard every</source>
        <translation>自动保存间隔</translation>
    </message>
    <message>
        <source>In minutes. A crash loses no more than this.</source>
        <translation>以分钟计。崩溃时最多丢失这么多进度。</translation>
    </message>
    <message>
        <source>States to keep</source>
        <translation>保留的状态数</translation>
    </message>
    <message>
        <source>How many of the newest training states stay on disk, beside the best and the pinned ones.</source>
        <translation>除最佳和已固定的以外，磁盘上保留多少个最新的训练状态。</translation>
    </message>
    <message>
        <source>Weights to keep</source>
        <translation>保留的权重数</translation>
    </message>
    <message>
        <source>The same for numbered weights files. 0 keeps them all.</source>
        <translation>同上，针对带编号的权重文件。0 表示全部保留。</translation>
    </message>
    <message>
        <source>latest.state</source>
        <translation>latest.state</translation>
    </message>
    <message>
        <source>Also give the newest state this name, for job scripts. BasicSR&apos;s own --auto_resume trips on it.</source>
        <translation>同时以此名称保存最新状态，供作业脚本使用。BasicSR 自己的 --auto_resume 遇到它会出错。</translation>
    </message>
    <message>
        <source>Held-out share</source>
        <translation>留出比例</translation>
    </message>
    <message>
        <source>With no validation set, this share of the training images is kept out of training and scored instead. The seed chooses them.</source>
        <translation>没有验证集时，按此比例留出训练图像用于评分，不参与训练。由随机种子决定选哪些。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>There is no data set here.</source>
        <translation>这里没有数据集。</translation>
    </message>
    <message>
        <source>No sample would be left in the copy.</source>
        <translation>副本中将不剩任何样本。</translation>
    </message>
    <message>
        <source>Correct the errors that keep them from being used.</source>
        <translation>请先改正导致样本无法使用的错误。</translation>
    </message>
    <message>
        <source>Boxes without text: %1.</source>
        <translation>没有文本的框：%1 个。</translation>
    </message>
    <message>
        <source>Marked ###.</source>
        <translation>已标记为 ###。</translation>
    </message>
    <message>
        <source>Downloading %1.</source>
        <translation>正在下载 %1。</translation>
    </message>
    <message>
        <source>The device waits for data %1% of the time.</source>
        <translation>设备有 %1% 的时间在等待数据。</translation>
    </message>
    <message>
        <source>Use more loader threads, move the images to an SSD, or make large images smaller.</source>
        <translation>请增加加载线程、把图像移到固态硬盘，或把大图缩小。</translation>
    </message>
    <message>
        <source>%1 has been below its best for %2 validations or more: %3 now, and %4 at step %5.</source>
        <translation>%1 已连续至少 %2 次验证低于最佳值：现在是 %3，第 %5 步时是 %4。</translation>
    </message>
    <message>
        <source>The best weights are kept. The model may be learning its training images by heart: add images, or lower the learning rate.</source>
        <translation>最佳权重已保留。模型可能过拟合了：请增加图像，或调低学习率。</translation>
    </message>
    <message>
        <source>The launcher&apos;s variable %1 is not set.</source>
        <translation>未设置启动器变量 %1。</translation>
    </message>
    <message>
        <source>%1 is &quot;%2&quot;, and must be from %3 to %4.</source>
        <translation>%1 为“%2”，必须在 %3 到 %4 之间。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a way for the ranks to meet.</source>
        <translation>“%1”不是有效的进程会合方式。</translation>
    </message>
    <message>
        <source>Use env:// or tcp://HOST:PORT.</source>
        <translation>请使用 env:// 或 tcp://HOST:PORT。</translation>
    </message>
    <message>
        <source>Start Sharpbox with srun.</source>
        <translation>请用 srun 启动 Sharpbox。</translation>
    </message>
    <message>
        <source>Start Sharpbox with torchrun --no-python, or set RANK, WORLD_SIZE, MASTER_ADDR and MASTER_PORT.</source>
        <translation>请用 torchrun --no-python 启动 Sharpbox，或设置 RANK、WORLD_SIZE、MASTER_ADDR 和 MASTER_PORT。</translation>
    </message>
    <message>
        <source>Even a batch of 1 needs %1, and the budget is %2.</source>
        <translation>即使批大小为 1 也需要 %1，而预算是 %2。</translation>
    </message>
    <message>
        <source>Use a smaller crop or network, mixed precision, or activation checkpointing.</source>
        <translation>请使用更小的裁剪或网络、混合精度或激活重计算。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>没有文件夹 %1。</translation>
    </message>
    <message>
        <source>Correct the path. A relative one starts at the project root.</source>
        <translation>请改正路径。相对路径从项目根目录算起。</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>没有文件 %1。</translation>
    </message>
    <message>
        <source>This has no effect, since there is a validation set.</source>
        <translation>由于已有验证集，此项不起作用。</translation>
    </message>
    <message>
        <source>There is no validation set, so scores come from training images, and will flatter the model.</source>
        <translation>没有验证集，分数来自训练图像，会虚高。</translation>
    </message>
    <message>
        <source>Add %1, or set this to 0.05.</source>
        <translation>请添加 %1，或把此项设为 0.05。</translation>
    </message>
    <message>
        <source>This is not a training config that Sharpbox knows.</source>
        <translation>这不是 Sharpbox 能识别的训练配置。</translation>
    </message>
    <message>
        <source>This folder already has a project.</source>
        <translation>此文件夹中已有项目。</translation>
    </message>
    <message>
        <source>Open that one, or choose another folder.</source>
        <translation>请打开该项目，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>This folder has no config.yml.</source>
        <translation>此文件夹中没有 config.yml。</translation>
    </message>
    <message>
        <source>Choose a config file, or the folder of a project or a run.</source>
        <translation>请选择配置文件，或项目、训练所在的文件夹。</translation>
    </message>
    <message>
        <source>Choose another folder.</source>
        <translation>请选择其他文件夹。</translation>
    </message>
    <message>
        <source>There is no preset &quot;%1&quot;.</source>
        <translation>没有预设“%1”。</translation>
    </message>
    <message>
        <source>Another process is training in this folder.</source>
        <translation>另一个进程正在此文件夹中训练。</translation>
    </message>
    <message>
        <source>Stop it first, or give this run another name.</source>
        <translation>请先停止它，或为这次训练换一个名称。</translation>
    </message>
    <message>
        <source>The run&apos;s record is damaged.</source>
        <translation>训练记录已损坏。</translation>
    </message>
    <message>
        <source>Resume the run, which writes it afresh.</source>
        <translation>继续训练即可重新生成。</translation>
    </message>
    <message>
        <source>A newer Sharpbox wrote this, in format %1.</source>
        <translation>它由更新版本的 Sharpbox 写入，格式版本为 %1。</translation>
    </message>
    <message>
        <source>The discriminator is winning: its loss is down to %1, so the generator learns little from it.</source>
        <translation>判别器占了上风：其损失已降到 %1，生成器很难从中学到东西。</translation>
    </message>
    <message>
        <source>Lower train.optim_d.lr, or start the generator from weights that were trained for PSNR.</source>
        <translation>请调低 train.optim_d.lr，或让生成器从以 PSNR 为目标训练过的权重开始。</translation>
    </message>
    <message>
        <source>A starting point for the %1 is a batch of %2 to %3, at a crop of %4.</source>
        <translation>%1 的参考设置：裁剪尺寸 %4，批大小 %2 到 %3。</translation>
    </message>
    <message>
        <source>RRDBNet x%1 (%2 features, %3 blocks)</source>
        <translation>RRDBNet x%1（%2 个特征，%3 个块）</translation>
    </message>
    <message>
        <source>SRVGGNetCompact x%1 (%2 features, %3 convolutions)</source>
        <translation>SRVGGNetCompact x%1（%2 个特征，%3 个卷积）</translation>
    </message>
    <message>
        <source>This cannot be a folder&apos;s name.</source>
        <translation>这不能用作文件夹名称。</translation>
    </message>
    <message>
        <source>Keep it short, and leave out &lt; &gt; : &quot; / \ | ? * and a final dot.</source>
        <translation>名称不要太长，不要包含 &lt; &gt; : &quot; / \ | ? *，也不要以点结尾。</translation>
    </message>
    <message>
        <source>BasicSR keeps downloaded weights under this name.</source>
        <translation>BasicSR 用这个名称存放下载的权重。</translation>
    </message>
    <message>
        <source>The network enlarges %1 times, but scale is %2.</source>
        <translation>网络放大 %1 倍，但 scale 为 %2。</translation>
    </message>
    <message>
        <source>Set %1 to %2.</source>
        <translation>请把 %1 设为 %2。</translation>
    </message>
    <message>
        <source>The crop does not divide by %1.</source>
        <translation>裁剪尺寸不能被 %1 整除。</translation>
    </message>
    <message>
        <source>At scale 1, inputs cannot be made by shrinking.</source>
        <translation>倍率为 1 时，无法通过缩小来生成输入。</translation>
    </message>
    <message>
        <source>Name a folder of degraded images.</source>
        <translation>请指定存放退化图像的文件夹。</translation>
    </message>
    <message>
        <source>The pattern has no {}.</source>
        <translation>模式中没有 {}。</translation>
    </message>
    <message>
        <source>Write it in quotes, like &apos;{}&apos; or &apos;{}x4&apos;.</source>
        <translation>请加引号，例如 &apos;{}&apos; 或 &apos;{}x4&apos;。</translation>
    </message>
    <message>
        <source>The network must give as many channels as it takes.</source>
        <translation>网络的输出通道数必须与输入相同。</translation>
    </message>
    <message>
        <source>Make both 1 or both 3.</source>
        <translation>请都设为 1 或都设为 3。</translation>
    </message>
    <message>
        <source>To have it downloaded, set this to %1</source>
        <translation>若要自动下载，请把此项设为 %1</translation>
    </message>
    <message>
        <source>Write [%1].</source>
        <translation>请写 [%1]。</translation>
    </message>
    <message>
        <source>There must be one weight for each period or restart.</source>
        <translation>每个周期或每次重启都必须有一个权重。</translation>
    </message>
    <message>
        <source>List %1 of them.</source>
        <translation>请列出 %1 个。</translation>
    </message>
    <message>
        <source>The periods end before the run does, so the rate then stays at its lowest.</source>
        <translation>各周期在训练结束前就已走完，之后学习率会停在最低值。</translation>
    </message>
    <message>
        <source>The run ends before the periods do, so the rate never falls to its lowest.</source>
        <translation>训练在各周期走完前就会结束，学习率不会降到最低值。</translation>
    </message>
    <message>
        <source>Make them add up to %1.</source>
        <translation>请让它们的总和为 %1。</translation>
    </message>
    <message>
        <source>At the end, the average will still be %1% starting weights, so scores will lag.</source>
        <translation>训练结束时，平均权重中仍有 %1% 是起始权重，因此分数会滞后。</translation>
    </message>
    <message>
        <source>Lower it, or train for longer.</source>
        <translation>请调低此值，或延长训练。</translation>
    </message>
    <message>
        <source>This file is not Unicode, and was read as %1.</source>
        <translation>此文件不是 Unicode 编码，已按 %1 读取。</translation>
    </message>
    <message>
        <source>If its text looks wrong, name its encoding (--encoding).</source>
        <translation>如果文字显示不对，请指定它的编码（--encoding）。</translation>
    </message>
    <message>
        <source>This is not a text file in %1.</source>
        <translation>这不是 %1 编码的文本文件。</translation>
    </message>
    <message>
        <source>This is not a text file, or its encoding cannot be told.</source>
        <translation>这不是文本文件，或无法判断它的编码。</translation>
    </message>
    <message>
        <source>Name its encoding, such as GB18030 or UTF-16LE (--encoding), or save it as UTF-8.</source>
        <translation>请指定它的编码（--encoding），如 GB18030 或 UTF-16LE，或将它另存为 UTF-8。</translation>
    </message>
    <message>
        <source>%1 is not the name of an encoding.</source>
        <translation>%1 不是编码的名称。</translation>
    </message>
    <message>
        <source>Use one of iconv&apos;s names, such as GB18030, BIG5, CP932 or CP1252.</source>
        <translation>请使用 iconv 的名称，如 GB18030、BIG5、CP932 或 CP1252。</translation>
    </message>
    <message>
        <source>Simplified Chinese</source>
        <translation>简体中文</translation>
    </message>
    <message>
        <source>Traditional Chinese</source>
        <translation>繁体中文</translation>
    </message>
    <message>
        <source>Japanese</source>
        <translation>日文</translation>
    </message>
    <message>
        <source>Korean</source>
        <translation>韩文</translation>
    </message>
    <message>
        <source>Western European</source>
        <translation>西欧</translation>
    </message>
    <message>
        <source>Central European</source>
        <translation>中欧</translation>
    </message>
    <message>
        <source>Cyrillic</source>
        <translation>西里尔文</translation>
    </message>
    <message>
        <source>Greek</source>
        <translation>希腊文</translation>
    </message>
    <message>
        <source>Turkish</source>
        <translation>土耳其文</translation>
    </message>
    <message>
        <source>Hebrew</source>
        <translation>希伯来文</translation>
    </message>
    <message>
        <source>Arabic</source>
        <translation>阿拉伯文</translation>
    </message>
    <message>
        <source>Vietnamese</source>
        <translation>越南文</translation>
    </message>
    <message>
        <source>Thai</source>
        <translation>泰文</translation>
    </message>
    <message>
        <source>Unicode without a mark</source>
        <translation>无 BOM 的 Unicode</translation>
    </message>
    <message>
        <source>This is a folder.</source>
        <translation>这是一个文件夹。</translation>
    </message>
    <message>
        <source>This file would be lost. It is not an unedited result of an earlier %1.</source>
        <translation>此文件会丢失。它不是之前 %1 生成且未经修改的结果。</translation>
    </message>
    <message>
        <source>%1 files would be lost: %2. They are not unedited results of an earlier %3.</source>
        <translation>有 %1 个文件会丢失：%2。它们不是之前 %3 生成且未经修改的结果。</translation>
    </message>
    <message>
        <source>Choose another place, or add --overwrite.</source>
        <translation>请另选位置，或加上 --overwrite。</translation>
    </message>
    <message>
        <source>This folder holds %1, which is not an unedited result of an earlier %2.</source>
        <translation>此文件夹中有 %1，它不是之前 %2 生成且未经修改的结果。</translation>
    </message>
    <message>
        <source>This is a file.</source>
        <translation>这是一个文件。</translation>
    </message>
    <message>
        <source>Name a folder.</source>
        <translation>请指定一个文件夹。</translation>
    </message>
    <message>
        <source>This folder holds the input %1.</source>
        <translation>此文件夹中有输入 %1。</translation>
    </message>
    <message>
        <source>This setting cannot be changed without losing the file&apos;s comments.</source>
        <translation>修改此设置会丢失文件中的注释。</translation>
    </message>
    <message>
        <source>Change it in the YAML itself, or write out the anchors and aliases around it.</source>
        <translation>请直接在 YAML 中修改，或把相关的锚点和别名展开。</translation>
    </message>
    <message>
        <source>This key is unknown.</source>
        <translation>此键无法识别。</translation>
    </message>
    <message>
        <source>This section belongs elsewhere.</source>
        <translation>此小节的位置不对。</translation>
    </message>
    <message>
        <source>Check the indentation.</source>
        <translation>请检查缩进。</translation>
    </message>
    <message>
        <source>This key is unknown, and the run would go without what it asks for.</source>
        <translation>此键无法识别，训练将缺少它所要求的内容。</translation>
    </message>
    <message>
        <source>Remove it to train without that.</source>
        <translation>如果可以不要这项内容，请删除此键。</translation>
    </message>
    <message>
        <source>Left out. %1</source>
        <translation>已排除。%1</translation>
    </message>
    <message>
        <source>Only the first of this image&apos;s pages or frames is used.</source>
        <translation>只使用此图像的第一页或第一帧。</translation>
    </message>
    <message>
        <source>Save each page or frame as an image of its own.</source>
        <translation>请把每一页或每一帧存为单独的图像。</translation>
    </message>
    <message>
        <source>This training image and the validation image %1 are cut from one picture.</source>
        <translation>这张训练图像与验证图像 %1 切自同一张图。</translation>
    </message>
    <message>
        <source>Validation has all the training images, so its scores are marked &quot;on training images&quot;.</source>
        <translation>验证集包含全部训练图像，因此得分会标注“基于训练图像”。</translation>
    </message>
    <message>
        <source>To learn how the model does on new images, validate on others.</source>
        <translation>要了解模型在新图像上的表现，请用其他图像验证。</translation>
    </message>
    <message>
        <source>To train on it, take the other out of validation.</source>
        <translation>要用它训练，请把另一张移出验证集。</translation>
    </message>
    <message>
        <source>Every training image shares its picture with a validation image, so none is left.</source>
        <translation>每张训练图像都与某张验证图像出自同一张图，因此没有可用的训练图像。</translation>
    </message>
    <message>
        <source>Validate on other pictures, or remove the validation set.</source>
        <translation>请用其他图像验证，或删除验证集。</translation>
    </message>
    <message>
        <source>The network would never learn: its learning rate is 0.</source>
        <translation>网络学不到任何东西：它的学习率为 0。</translation>
    </message>
    <message>
        <source>Write 0.001, for example.</source>
        <translation>例如可以写 0.001。</translation>
    </message>
    <message>
        <source>This label file is left out.</source>
        <translation>此标注文件未被读取。</translation>
    </message>
    <message>
        <source>To check it, name the file itself.</source>
        <translation>要检查它，请直接指定该文件。</translation>
    </message>
    <message>
        <source>The model was trained on images that are decoded or normalised otherwise.</source>
        <translation>此模型训练时，图像的解码或归一化方式与此不同。</translation>
    </message>
    <message>
        <source>The model was exported to resize images otherwise.</source>
        <translation>此模型导出时，图像的缩放方式与此不同。</translation>
    </message>
    <message>
        <source>This is PaddleOCR 1&apos;s layout, which Sharpbox does not read.</source>
        <translation>这是 PaddleOCR 1 的配置格式，Sharpbox 不支持。</translation>
    </message>
    <message>
        <source>Start from a config of PaddleOCR 2 or later, such as det_mv3_db.yml, or make a new project from your label files.</source>
        <translation>请从 PaddleOCR 2 或更高版本的配置（如 det_mv3_db.yml）开始，或用你的标注文件新建项目。</translation>
    </message>
    <message>
        <source>This cap of %1 has cut off %2 boxes, as it does in PaddleOCR. Images affected: %3.</source>
        <translation>上限 %1 截掉了 %2 个框，与 PaddleOCR 的行为相同。受影响的图像：%3 张。</translation>
    </message>
    <message>
        <source>Raise it to %1 or more.</source>
        <translation>请把它提高到 %1 或以上。</translation>
    </message>
    <message>
        <source>Outlines beyond this number are not looked at. The largest value means no cap.</source>
        <translation>超出此数量的轮廓不再处理。取最大值表示不设上限。</translation>
    </message>
    <message>
        <source>The run was trained with %1, and its weights would not work with %2.</source>
        <translation>此训练使用的是 %1，其权重不适用于 %2。</translation>
    </message>
    <message>
        <source>Put the setting back, or start a new run.</source>
        <translation>请恢复该设置，或开始新的训练。</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>The run goes on with another setting: it was %1, and is now %2.</source>
        <translation>训练将以不同的设置继续：原来是 %1，现在是 %2。</translation>
    </message>
    <message>
        <source>The files that this run replaces are kept in %1.</source>
        <translation>本次训练替换的文件已保留在 %1 中。</translation>
    </message>
    <message>
        <source>Training has diverged: %1 is %2 at step %3.</source>
        <translation>训练已发散：第 %3 步时 %1 为 %2。</translation>
    </message>
    <message>
        <source>Lower the learning rate, which is %1, or add a warm-up. Then resume from the last checkpoint, or start again.</source>
        <translation>请降低学习率（当前为 %1）或加入预热，然后从上一个检查点继续，或重新开始。</translation>
    </message>
    <message>
        <source>Validation does not fit beside the training, so it runs on the CPU, with all its memory.</source>
        <translation>内存不足以在训练的同时验证，因此改在 CPU 上验证，并使用全部内存。</translation>
    </message>
    <message>
        <source>There is not enough memory for the previews.</source>
        <translation>内存不足，无法生成预览。</translation>
    </message>
    <message>
        <source>This file is empty.</source>
        <translation>此文件是空的。</translation>
    </message>
    <message>
        <source>This file&apos;s format is %1, which Sharpbox does not read.</source>
        <translation>此文件的格式是 %1，Sharpbox 不支持。</translation>
    </message>
    <message>
        <source>This kind of JPEG (process %1, with %2 bits) is not supported.</source>
        <translation>不支持这种 JPEG（编码过程 %1，%2 位）。</translation>
    </message>
    <message>
        <source>The image is %1x%2, and the limits are %3 pixels, and a million a side.</source>
        <translation>图像尺寸为 %1x%2，而上限是 %3 像素，且每边不超过一百万。</translation>
    </message>
    <message>
        <source>This is an animation.</source>
        <translation>这是一个动画。</translation>
    </message>
    <message>
        <source>This file has %1 pages.</source>
        <translation>此文件有 %1 页。</translation>
    </message>
    <message>
        <source>Pictures in formats that Sharpbox does not read are left out: %1, the first being %2.</source>
        <translation>有 %1 张图片因格式不受支持而未读取，第一张是 %2。</translation>
    </message>
    <message>
        <source>Save them as PNG or JPEG.</source>
        <translation>请将它们另存为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>Subfolders with images are left out: %1, the first being %2.</source>
        <translation>有 %1 个含图像的子文件夹未读取，第一个是 %2。</translation>
    </message>
    <message>
        <source>This TIFF&apos;s compression (%1) is not supported.</source>
        <translation>不支持此 TIFF 的压缩方式（%1）。</translation>
    </message>
    <message>
        <source>This TIFF cannot be read: %1.</source>
        <translation>无法读取此 TIFF：%1。</translation>
    </message>
    <message>
        <source>it holds no picture</source>
        <translation>其中没有图像</translation>
    </message>
    <message>
        <source>Save it as a grey or RGB image with 8 or 16 bits.</source>
        <translation>请将它另存为 8 位或 16 位的灰度或 RGB 图像。</translation>
    </message>
    <message>
        <source>This TIFF has %1 bands, and does not say how to show them.</source>
        <translation>此 TIFF 有 %1 个波段，且未说明如何显示。</translation>
    </message>
    <message>
        <source>This TIFF holds values that are not numbers.</source>
        <translation>此 TIFF 含有非数值。</translation>
    </message>
    <message>
        <source>This TIFF holds values from %1 to %2, and does not say which are black and white.</source>
        <translation>此 TIFF 的取值从 %1 到 %2，且未说明哪个是黑、哪个是白。</translation>
    </message>
    <message>
        <source>This TIFF&apos;s samples (%1 bits, in sample format %2) are not supported.</source>
        <translation>不支持此 TIFF 的采样（%1 位，采样格式 %2）。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Of labels, lists and this config, where they are not Unicode: GB18030, BIG5 or another of iconv&apos;s names. If empty, it is detected.</source>
        <translation>标注、列表和本配置不是 Unicode 时所用的编码：GB18030、BIG5 或 iconv 的其他名称。留空则自动检测。</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>基于 %1</translation>
    </message>
    <message>
        <source>on training images: %1</source>
        <translation>基于训练图像：%1</translation>
    </message>
    <message>
        <source>This folder holds no run, but other files, such as %1.</source>
        <translation>此文件夹中没有训练记录，却有其他文件，如 %1。</translation>
    </message>
    <message>
        <source>Give the run another name or folder, or add --overwrite to train beside them.</source>
        <translation>请为训练另选名称或文件夹，或加上 --overwrite 以在这些文件旁训练。</translation>
    </message>
    <message>
        <source>This list is not used, since %1 reads only %2.</source>
        <translation>此列表未被使用，因为 %1 只读取 %2。</translation>
    </message>
    <message>
        <source>To use it, rename the key.</source>
        <translation>要使用它，请重命名此键。</translation>
    </message>
    <message>
        <source>The generator would never learn: %1</source>
        <translation>生成器学不到任何东西：%1</translation>
    </message>
    <message>
        <source>this covers the whole run of %1 steps.</source>
        <translation>此设置覆盖了全部 %1 步训练。</translation>
    </message>
    <message>
        <source>its learning rate is 0.</source>
        <translation>它的学习率为 0。</translation>
    </message>
    <message>
        <source>Write 2e-4, for example.</source>
        <translation>例如可以写 2e-4。</translation>
    </message>
    <message>
        <source>Make the first weight 1.</source>
        <translation>请把第一个权重设为 1。</translation>
    </message>
    <message>
        <source>every loss has a weight of 0.</source>
        <translation>所有损失的权重都是 0。</translation>
    </message>
    <message>
        <source>Give one a weight above 0.</source>
        <translation>请把至少一个权重设为大于 0。</translation>
    </message>
    <message>
        <source>metrics.jsonl uses this name itself.</source>
        <translation>metrics.jsonl 自身已使用这个名称。</translation>
    </message>
    <message>
        <source>This is not a number of GPUs.</source>
        <translation>这不是显卡数量。</translation>
    </message>
    <message>
        <source>Write 0, 1 or auto.</source>
        <translation>请写 0、1 或 auto。</translation>
    </message>
    <message>
        <source>This folder has no image of this name.</source>
        <translation>此文件夹中没有同名图像。</translation>
    </message>
    <message>
        <source>%1 is %2x%3, and the others are %4x%5.</source>
        <translation>%1 为 %2x%3，而其他为 %4x%5。</translation>
    </message>
    <message>
        <source>Choose a result for this picture, at this scale.</source>
        <translation>请选择这张图像在此倍率下的结果。</translation>
    </message>
    <message>
        <source>This project has no validation images.</source>
        <translation>此项目没有验证图像。</translation>
    </message>
    <message>
        <source>Choose other images above.</source>
        <translation>请在上方选择其他图像。</translation>
    </message>
    <message>
        <source>This image is too small to shrink.</source>
        <translation>此图像太小，无法缩小。</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Bicubic</source>
        <translation>双三次插值</translation>
    </message>
    <message>
        <source>Ground truth</source>
        <translation>真值</translation>
    </message>
    <message>
        <source>%1, best</source>
        <translation>%1，最佳</translation>
    </message>
    <message>
        <source>%1, latest</source>
        <translation>%1，最新</translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>This model enlarges %1 times, not %2.</source>
        <translation>此模型放大 %1 倍，而不是 %2 倍。</translation>
    </message>
    <message>
        <source>Choose images or a scale to match.</source>
        <translation>请选择相符的图像或倍率。</translation>
    </message>
    <message>
        <source>These images have no ground truth.</source>
        <translation>这些图像没有真值。</translation>
    </message>
    <message>
        <source>None of the %1 images can be used.</source>
        <translation>%1 张图像都无法使用。</translation>
    </message>
    <message>
        <source>Use larger images, or a smaller crop size or border.</source>
        <translation>请使用更大的图像，或减小裁剪尺寸或裁边宽度。</translation>
    </message>
    <message>
        <source>Training on %1 images, and validating on %2 (%3).</source>
        <translation>用 %1 张图像训练，用 %2 张验证（%3）。</translation>
    </message>
    <message>
        <source>The two folders are swapped: %1 is the larger image.</source>
        <translation>两个文件夹写反了：%1 才是较大的图像。</translation>
    </message>
    <message>
        <source>The list&apos;s columns are swapped: %1 is the larger image.</source>
        <translation>列表的两列写反了：%1 才是较大的图像。</translation>
    </message>
    <message>
        <source>Skipped: it is %1x%2, and %3 pixels a side are needed.</source>
        <translation>已跳过：尺寸为 %1x%2，而每边至少需要 %3 像素。</translation>
    </message>
    <message>
        <source>Remove it, or use a smaller crop size.</source>
        <translation>请删除它，或减小裁剪尺寸。</translation>
    </message>
    <message>
        <source>Its partner %1 seems to show something else.</source>
        <translation>与它配对的 %1 看起来是别的内容。</translation>
    </message>
    <message>
        <source>Check that the names match, and that neither was flipped or cropped.</source>
        <translation>请确认名称对应，且两者都没有被翻转或裁剪。</translation>
    </message>
    <message>
        <source>%1 of these %2 pairs seem shifted or unrelated.</source>
        <translation>这 %2 对图像中有 %1 对看起来有偏移或不相关。</translation>
    </message>
    <message>
        <source>The images in this folder are left out.</source>
        <translation>此文件夹中的图像未被读取。</translation>
    </message>
    <message>
        <source>To check them, name the folder itself.</source>
        <translation>要检查它们，请直接指定该文件夹。</translation>
    </message>
    <message>
        <source>sinc, cut-off %1</source>
        <translation>sinc，截止频率 %1</translation>
    </message>
    <message>
        <source>%1, sigma %2 by %3</source>
        <translation>%1，sigma %2 × %3</translation>
    </message>
    <message>
        <source>The perceptual loss has no layers.</source>
        <translation>感知损失没有指定任何层。</translation>
    </message>
    <message>
        <source>If its text looks wrong, choose its encoding.</source>
        <translation>如果文字显示不对，请选择它的编码。</translation>
    </message>
    <message>
        <source>Choose its encoding, or save it as UTF-8.</source>
        <translation>请选择它的编码，或另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Start Sharpbox again. A run resumes from its last checkpoint, which is unharmed. If it keeps happening, %1</source>
        <translation>请重新启动 Sharpbox。训练会从最后一个检查点继续，检查点完好无损。如果反复出现，%1</translation>
    </message>
    <message>
        <source>run sharpbox doctor --test.</source>
        <translation>请运行 sharpbox doctor --test。</translation>
    </message>
    <message>
        <source>test the machine on the System page.</source>
        <translation>请在“系统”页测试本机。</translation>
    </message>
    <message>
        <source>Choose another place.</source>
        <translation>请选择其他位置。</translation>
    </message>
    <message>
        <source>Resume the run.</source>
        <translation>请继续这次训练。</translation>
    </message>
    <message>
        <source>This is not used. Choose the GPUs at the foot of Settings.</source>
        <translation>此项不起作用。请在“设置”页底部选择显卡。</translation>
    </message>
    <message>
        <source>Choose the GPUs at the foot of Settings.</source>
        <translation>请在“设置”页底部选择显卡。</translation>
    </message>
    <message>
        <source>Read text with PaddleOCR 3, using your detector.</source>
        <translation>在 PaddleOCR 3 中用你的检测模型识别文字。</translation>
    </message>
    <message>
        <source>Read text with a smaller package, without Paddle.</source>
        <translation>用更轻量的软件包识别文字，无需 Paddle。</translation>
    </message>
    <message>
        <source>Install rapidocr and onnxruntime, and run this.</source>
        <translation>安装 rapidocr 和 onnxruntime，然后运行下面的代码。</translation>
    </message>
    <message>
        <source>Call it from your own program, in any language.</source>
        <translation>在你自己的程序中调用，语言不限。</translation>
    </message>
    <message>
        <source>It gives each pixel&apos;s probability of being text. The values that turn those into boxes are in its metadata. In Python, with onnxruntime and OpenCV installed:</source>
        <translation>模型输出每个像素属于文字的概率。把概率转为文本框所需的数值在模型的元数据中。安装 onnxruntime 和 OpenCV 后，Python 代码如下：</translation>
    </message>
    <message>
        <source>The network is unchanged, since it was ONNX already.</source>
        <translation>模型本来就是 ONNX，网络没有改动。</translation>
    </message>
    <message>
        <source>It was run on two test pictures, and gave the same result as the trained model.</source>
        <translation>已用两张测试图运行，结果与训练出的模型相同。</translation>
    </message>
    <message>
        <source>It was run on two test pictures. No probability differs from the trained model&apos;s by more than %1.</source>
        <translation>已用两张测试图运行。各像素的概率与训练出的模型相差不超过 %1。</translation>
    </message>
    <message>
        <source>A text detector, with thresh %1, box_thresh %2 and unclip_ratio %3</source>
        <translation>文本检测模型，thresh %1，box_thresh %2，unclip_ratio %3</translation>
    </message>
    <message>
        <source>Train it first, or choose a model.</source>
        <translation>请先训练，或选择一个模型。</translation>
    </message>
    <message>
        <source>Choose a label file.</source>
        <translation>请选择标注文件。</translation>
    </message>
    <message>
        <source>the minimum size</source>
        <translation>最小尺寸</translation>
    </message>
    <message>
        <source>%1 has no way to take %2, so its boxes may differ from those here.</source>
        <translation>%1 无法设置%2，它的文本框可能与这里的不同。</translation>
    </message>
    <message>
        <source>this resize rule</source>
        <translation>这种缩放规则</translation>
    </message>
    <message>
        <source>this normalisation</source>
        <translation>这种归一化方式</translation>
    </message>
    <message>
        <source>Write ### for a box that should be ignored. Repair can do so for all of them.</source>
        <translation>要忽略的文本框请写 ###。“修复”可以一次处理全部。</translation>
    </message>
    <message>
        <source>To train on them, press Repair, which writes a copy.</source>
        <translation>要用它们训练，请点击“修复”写出一份副本。</translation>
    </message>
    <message>
        <source>0.35, 0.5, 0.75, 1.0 or 1.25.</source>
        <translation>0.35、0.5、0.75、1.0 或 1.25。</translation>
    </message>
    <message>
        <source>PP-OCR&apos;s mobile detectors have 0.75.</source>
        <translation>PP-OCR 的移动端检测模型使用 0.75。</translation>
    </message>
    <message>
        <source>%1, with thresh %2, box_thresh %3 and unclip_ratio %4</source>
        <translation>%1，thresh %2，box_thresh %3，unclip_ratio %4</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>%1, %2 threads</source>
        <translation>%1，%2 线程</translation>
    </message>
    <message>
        <source>Choose a report that was saved on this page.</source>
        <translation>请选择在本页保存的报告。</translation>
    </message>
    <message>
        <source>The System page lists them.</source>
        <translation>“系统”页列出了所有显卡。</translation>
    </message>
    <message>
        <source>This network overflows in fp16, so fp32 is used.</source>
        <translation>此网络在 fp16 下会溢出，因此改用 fp32。</translation>
    </message>
    <message>
        <source>From RTX 30 on, use bf16.</source>
        <translation>RTX 30 及更新的显卡请使用 bf16。</translation>
    </message>
    <message>
        <source>To start with a batch that fits, run sharpbox plan.</source>
        <translation>要从放得下的批量开始，请运行 sharpbox plan。</translation>
    </message>
    <message>
        <source>To start with a batch that fits, press Fit to my GPU in Settings.</source>
        <translation>要从放得下的批量开始，请点击“设置”页底部的“适配我的显卡”。</translation>
    </message>
    <message>
        <source>Excluded images</source>
        <translation>已排除的图像</translation>
    </message>
    <message>
        <source>Images that are neither trained on nor scored. Their files stay. On the Data page, right-click a thumbnail to add it.</source>
        <translation>这些图像不参与训练和评分，文件仍然保留。在“数据”页右键点击缩略图即可添加。</translation>
    </message>
    <message>
        <source>Stop it first.</source>
        <translation>请先停止它。</translation>
    </message>
    <message>
        <source>The run&apos;s notes are damaged.</source>
        <translation>这次训练的备注已损坏。</translation>
    </message>
    <message>
        <source>Correct the file, or remove it.</source>
        <translation>请改正或删除该文件。</translation>
    </message>
    <message>
        <source>%1 cannot enlarge %2 times.</source>
        <translation>%1 无法放大 %2 倍。</translation>
    </message>
    <message>
        <source>Use another network, or one of these scales: %1.</source>
        <translation>请换用其他网络，或使用以下倍率之一：%1。</translation>
    </message>
    <message>
        <source>Write {conv5_4: 1}, for example.</source>
        <translation>例如写 {conv5_4: 1}。</translation>
    </message>
    <message>
        <source>A run needs a pixel loss or a perceptual one.</source>
        <translation>训练需要像素损失或感知损失。</translation>
    </message>
    <message>
        <source>Write L1Loss, for example.</source>
        <translation>例如写 L1Loss。</translation>
    </message>
    <message>
        <source>%1 is not a layer of VGG19 with a weight of 0 or more.</source>
        <translation>%1 不是权重不小于 0 的 VGG19 层。</translation>
    </message>
    <message>
        <source>Use names from conv1_1 to conv5_4, the same with relu, or pool1 to pool5.</source>
        <translation>请使用 conv1_1 到 conv5_4、对应的 relu 名称，或 pool1 到 pool5。</translation>
    </message>
    <message>
        <source>The crop is too small for a perceptual loss.</source>
        <translation>裁剪尺寸对感知损失来说太小。</translation>
    </message>
    <message>
        <source>Use 32 or more.</source>
        <translation>请使用 32 或更大的值。</translation>
    </message>
    <message>
        <source>The perceptual loss compares random features, which serves only for a test.</source>
        <translation>感知损失比较的是随机特征，只适合测试。</translation>
    </message>
    <message>
        <source>Empty this setting to use trained ones.</source>
        <translation>清空此项即可使用训练好的特征。</translation>
    </message>
    <message>
        <source>This discriminator takes crops of %1, and they are %2.</source>
        <translation>此判别器需要 %1 的裁剪尺寸，而现在是 %2。</translation>
    </message>
    <message>
        <source>Make gt_size and input_size both 128 or 256, or use UNetDiscriminatorSN.</source>
        <translation>请把 gt_size 和 input_size 都设为 128 或 256，或改用 UNetDiscriminatorSN。</translation>
    </message>
    <message>
        <source>This discriminator needs a crop that divides by 8.</source>
        <translation>此判别器需要能被 8 整除的裁剪尺寸。</translation>
    </message>
    <message>
        <source>This is not the generator&apos;s number of channels.</source>
        <translation>这与生成器的通道数不同。</translation>
    </message>
    <message>
        <source>Set it to %1.</source>
        <translation>请设为 %1。</translation>
    </message>
    <message>
        <source>There must be %1 chances, and not all 0.</source>
        <translation>必须有 %1 个概率，且不能全为 0。</translation>
    </message>
    <message>
        <source>Correct the list.</source>
        <translation>请改正列表。</translation>
    </message>
    <message>
        <source>This kind of data set is for a model that degrades its images.</source>
        <translation>这种数据集用于会自行退化图像的模型。</translation>
    </message>
    <message>
        <source>Set high_order_degradation to true, or use PairedImageDataset.</source>
        <translation>请把 high_order_degradation 设为 true，或使用 PairedImageDataset。</translation>
    </message>
    <message>
        <source>Use RealESRNetModel or RealESRGANModel with high_order_degradation, or PairedImageDataset.</source>
        <translation>请使用启用 high_order_degradation 的 RealESRNetModel 或 RealESRGANModel，或改用 PairedImageDataset。</translation>
    </message>
    <message>
        <source>Inputs are made by degrading, so these would not be used.</source>
        <translation>输入由退化生成，因此这些图像不会用到。</translation>
    </message>
    <message>
        <source>Set high_order_degradation to false, or remove this.</source>
        <translation>请把 high_order_degradation 设为 false，或删除此项。</translation>
    </message>
    <message>
        <source>Crops are %1, since the top-level gt_size wins.</source>
        <translation>裁剪尺寸为 %1，因为顶层的 gt_size 优先。</translation>
    </message>
    <message>
        <source>Give both the same value.</source>
        <translation>请让两者的值相同。</translation>
    </message>
    <message>
        <source>%1, round %2</source>
        <translation>%1，第 %2 轮</translation>
    </message>
    <message>
        <source>Blur shapes</source>
        <translation>模糊核形状</translation>
    </message>
    <message>
        <source>The kernels to draw from.</source>
        <translation>从中抽取的模糊核。</translation>
    </message>
    <message>
        <source>Their chances</source>
        <translation>各自的概率</translation>
    </message>
    <message>
        <source>One for each shape.</source>
        <translation>每种形状一个。</translation>
    </message>
    <message>
        <source>Ringing chance</source>
        <translation>振铃概率</translation>
    </message>
    <message>
        <source>The chance of a sinc filter instead of a blur.</source>
        <translation>用 sinc 滤波代替模糊的概率。</translation>
    </message>
    <message>
        <source>Blur width</source>
        <translation>模糊宽度</translation>
    </message>
    <message>
        <source>The lowest and highest sigma.</source>
        <translation>sigma 的最小值和最大值。</translation>
    </message>
    <message>
        <source>Generalised beta</source>
        <translation>广义高斯 beta</translation>
    </message>
    <message>
        <source>The range of that shape&apos;s exponent.</source>
        <translation>该形状指数的范围。</translation>
    </message>
    <message>
        <source>Plateau beta</source>
        <translation>平顶核 beta</translation>
    </message>
    <message>
        <source>Resize chances</source>
        <translation>缩放概率</translation>
    </message>
    <message>
        <source>Of enlarging, shrinking and keeping.</source>
        <translation>分别为放大、缩小和保持不变。</translation>
    </message>
    <message>
        <source>Resize range</source>
        <translation>缩放范围</translation>
    </message>
    <message>
        <source>The lowest and highest factor.</source>
        <translation>系数的最小值和最大值。</translation>
    </message>
    <message>
        <source>Gaussian chance</source>
        <translation>高斯噪声概率</translation>
    </message>
    <message>
        <source>Otherwise the noise is Poisson&apos;s.</source>
        <translation>否则使用泊松噪声。</translation>
    </message>
    <message>
        <source>Gaussian noise</source>
        <translation>高斯噪声</translation>
    </message>
    <message>
        <source>The range of its sigma, out of 255.</source>
        <translation>sigma 的范围，满量程为 255。</translation>
    </message>
    <message>
        <source>Poisson noise</source>
        <translation>泊松噪声</translation>
    </message>
    <message>
        <source>The range of its strength.</source>
        <translation>强度的范围。</translation>
    </message>
    <message>
        <source>Grey noise chance</source>
        <translation>灰度噪声概率</translation>
    </message>
    <message>
        <source>The same noise in every channel.</source>
        <translation>各通道使用相同的噪声。</translation>
    </message>
    <message>
        <source>JPEG quality</source>
        <translation>JPEG 质量</translation>
    </message>
    <message>
        <source>The lowest and the highest.</source>
        <translation>最小值和最大值。</translation>
    </message>
    <message>
        <source>Kernels are from 7 to 21 pixels, as they are in Real-ESRGAN.</source>
        <translation>与 Real-ESRGAN 一样，模糊核为 7 到 21 像素。</translation>
    </message>
    <message>
        <source>AdamW decays weights apart from the gradient.</source>
        <translation>AdamW 的权重衰减与梯度分开进行。</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>权重衰减</translation>
    </message>
    <message>
        <source>If empty, 0 for Adam and 0.01 for AdamW.</source>
        <translation>留空时，Adam 为 0，AdamW 为 0.01。</translation>
    </message>
    <message>
        <source>Betas</source>
        <translation>Betas</translation>
    </message>
    <message>
        <source>The decay of the mean gradient and of its square.</source>
        <translation>梯度均值和梯度平方的衰减率。</translation>
    </message>
    <message>
        <source>Perceptual loss</source>
        <translation>感知损失</translation>
    </message>
    <message>
        <source>Such as {conv5_4: 1}. Without any, there is no perceptual loss.</source>
        <translation>例如 {conv5_4: 1}。不指定则没有感知损失。</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Multiplies the difference between features.</source>
        <translation>特征差异的系数。</translation>
    </message>
    <message>
        <source>Style weight</source>
        <translation>风格权重</translation>
    </message>
    <message>
        <source>Multiplies the difference between their Gram matrices.</source>
        <translation>Gram 矩阵差异的系数。</translation>
    </message>
    <message>
        <source>Criterion</source>
        <translation>度量方式</translation>
    </message>
    <message>
        <source>fro is the Frobenius norm.</source>
        <translation>fro 即 Frobenius 范数。</translation>
    </message>
    <message>
        <source>Normalise</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>With ImageNet&apos;s mean and deviation.</source>
        <translation>使用 ImageNet 的均值和标准差。</translation>
    </message>
    <message>
        <source>From -1 to 1</source>
        <translation>范围为 -1 到 1</translation>
    </message>
    <message>
        <source>Map that range to 0 to 1 first.</source>
        <translation>先把该范围映射到 0 到 1。</translation>
    </message>
    <message>
        <source>Compares a classifier&apos;s features.</source>
        <translation>比较分类网络的特征。</translation>
    </message>
    <message>
        <source>The one VGG that is supported.</source>
        <translation>唯一支持的 VGG。</translation>
    </message>
    <message>
        <source>Features of</source>
        <translation>特征网络</translation>
    </message>
    <message>
        <source>Their weights</source>
        <translation>特征网络权重</translation>
    </message>
    <message>
        <source>A .pth or safetensors file, a URL, or the word random for a test. If empty, they are downloaded.</source>
        <translation>.pth 或 safetensors 文件、URL，或用于测试的 random。留空则自动下载。</translation>
    </message>
    <message>
        <source>Discriminator</source>
        <translation>判别器</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The first judges a whole crop of 128 or 256, and the second each pixel.</source>
        <translation>第一种判断整个 128 或 256 的裁剪块，第二种逐像素判断。</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征数</translation>
    </message>
    <message>
        <source>The network&apos;s width.</source>
        <translation>网络的宽度。</translation>
    </message>
    <message>
        <source>It must be the generator&apos;s.</source>
        <translation>必须与生成器一致。</translation>
    </message>
    <message>
        <source>Input size</source>
        <translation>输入尺寸</translation>
    </message>
    <message>
        <source>It must be the crop size.</source>
        <translation>必须等于裁剪尺寸。</translation>
    </message>
    <message>
        <source>Skip connections</source>
        <translation>跳跃连接</translation>
    </message>
    <message>
        <source>Add the way down to the way up.</source>
        <translation>把下采样路径的特征加到上采样路径。</translation>
    </message>
    <message>
        <source>A file or a URL. Leave it empty for random weights.</source>
        <translation>文件或 URL。留空则使用随机权重。</translation>
    </message>
    <message>
        <source>Weights key</source>
        <translation>权重键名</translation>
    </message>
    <message>
        <source>Which weights in that file.</source>
        <translation>使用该文件中的哪一组权重。</translation>
    </message>
    <message>
        <source>Load strictly</source>
        <translation>严格加载</translation>
    </message>
    <message>
        <source>Refuse a file whose tensors do not all fit the network.</source>
        <translation>文件中的张量若不能全部匹配网络，则拒绝加载。</translation>
    </message>
    <message>
        <source>GAN weight</source>
        <translation>GAN 权重</translation>
    </message>
    <message>
        <source>Multiplies the generator&apos;s adversarial loss.</source>
        <translation>生成器对抗损失的系数。</translation>
    </message>
    <message>
        <source>GAN loss</source>
        <translation>GAN 损失</translation>
    </message>
    <message>
        <source>vanilla is binary cross-entropy.</source>
        <translation>vanilla 即二元交叉熵。</translation>
    </message>
    <message>
        <source>Real label</source>
        <translation>真样本标签</translation>
    </message>
    <message>
        <source>For vanilla and lsgan.</source>
        <translation>用于 vanilla 和 lsgan。</translation>
    </message>
    <message>
        <source>Fake label</source>
        <translation>假样本标签</translation>
    </message>
    <message>
        <source>An adversarial loss.</source>
        <translation>对抗损失。</translation>
    </message>
    <message>
        <source>Generator interval</source>
        <translation>生成器间隔</translation>
    </message>
    <message>
        <source>The generator learns once in this many steps.</source>
        <translation>生成器每隔这么多步学习一次。</translation>
    </message>
    <message>
        <source>Head start</source>
        <translation>判别器先行步数</translation>
    </message>
    <message>
        <source>Steps in which only the discriminator learns.</source>
        <translation>只训练判别器的步数。</translation>
    </message>
    <message>
        <source>Degradation</source>
        <translation>退化</translation>
    </message>
    <message>
        <source>Degrade</source>
        <translation>启用退化</translation>
    </message>
    <message>
        <source>Make inputs by two rounds of blur, resizing, noise and JPEG. Otherwise pairs are used.</source>
        <translation>通过两轮模糊、缩放、噪声和 JPEG 压缩生成输入。否则使用成对图像。</translation>
    </message>
    <message>
        <source>Of the degraded pairs. If empty, the training data&apos;s.</source>
        <translation>退化后图像对的尺寸。留空则与训练数据相同。</translation>
    </message>
    <message>
        <source>Pair pool</source>
        <translation>样本池</translation>
    </message>
    <message>
        <source>Pairs that are kept to mix batches with. Any batch size fits.</source>
        <translation>为混合各批而保留的图像对数。任何批大小都适用。</translation>
    </message>
    <message>
        <source>Degraded size</source>
        <translation>退化尺寸</translation>
    </message>
    <message>
        <source>The side of the crop that is degraded, before the final one is cut. Less is quicker.</source>
        <translation>在最终裁剪之前进行退化的裁剪块边长。越小越快。</translation>
    </message>
    <message>
        <source>Sharpen for pixels</source>
        <translation>像素损失用锐化</translation>
    </message>
    <message>
        <source>Sharpen for features</source>
        <translation>感知损失用锐化</translation>
    </message>
    <message>
        <source>Sharpen for the GAN</source>
        <translation>GAN 损失用锐化</translation>
    </message>
    <message>
        <source>This loss gets a sharpened target.</source>
        <translation>该损失使用锐化后的目标。</translation>
    </message>
    <message>
        <source>Sharpen</source>
        <translation>锐化</translation>
    </message>
    <message>
        <source>Sharpen the images before they are degraded.</source>
        <translation>退化之前先锐化图像。</translation>
    </message>
    <message>
        <source>Second blur chance</source>
        <translation>第二轮模糊概率</translation>
    </message>
    <message>
        <source>The first round always blurs.</source>
        <translation>第一轮总会模糊。</translation>
    </message>
    <message>
        <source>Final ringing chance</source>
        <translation>最终振铃概率</translation>
    </message>
    <message>
        <source>The chance of a sinc filter at the end.</source>
        <translation>最后使用 sinc 滤波的概率。</translation>
    </message>
    <message>
        <source>HR images</source>
        <translation>HR 图像</translation>
    </message>
    <message>
        <source>A folder of sharp, high-resolution images, or one with HR and LR folders.</source>
        <translation>存放清晰高分辨率图像的文件夹，或含有 HR 和 LR 子文件夹的文件夹。</translation>
    </message>
    <message>
        <source>LR images</source>
        <translation>LR 图像</translation>
    </message>
    <message>
        <source>Optional: other HR images to score on. Otherwise a few are held out.</source>
        <translation>可选：用于评分的其他 HR 图像。留空则自动留出几张。</translation>
    </message>
    <message>
        <source>Validation LR images</source>
        <translation>验证集 LR 图像</translation>
    </message>
    <message>
        <source>A .state file to go on from, ours or BasicSR&apos;s. Resuming finds the newest one without this.</source>
        <translation>用于续训的 .state 文件，Sharpbox 或 BasicSR 的均可。不填时续训会自动找到最新的一个。</translation>
    </message>
    <message>
        <source>RealESRGANDataset has only HR images, for the Real models to degrade.</source>
        <translation>RealESRGANDataset 只有 HR 图像，由 Real 系列模型进行退化。</translation>
    </message>
    <message>
        <source>An LR image&apos;s name, with {} for the HR one&apos;s: {}x4.</source>
        <translation>LR 图像的文件名，其中 {} 代表 HR 图像的文件名，例如 {}x4。</translation>
    </message>
    <message>
        <source>The side of a training crop in the HR image. Smaller images are skipped.</source>
        <translation>训练裁剪块在 HR 图像中的边长。更小的图像会被跳过。</translation>
    </message>
    <message>
        <source>How the output is compared with the HR image.</source>
        <translation>输出与 HR 图像的比较方式。</translation>
    </message>
    <message>
        <source>Which way is an improvement. If empty, the measure&apos;s own.</source>
        <translation>数值越高还是越低表示更好。留空则使用该指标自身的方向。</translation>
    </message>
    <message>
        <source>The HR images belong in dataroot_gt, and first on each line of a list.</source>
        <translation>HR 图像应放在 dataroot_gt 中，在列表中应位于每行的最前面。</translation>
    </message>
    <message>
        <source>Check how the LR images were made. If they are right, set %1 to true.</source>
        <translation>请检查 LR 图像的生成方式。如果确认无误，请将 %1 设为 true。</translation>
    </message>
    <message>
        <source>These scores are of whole images. Train scores only the middle %1 pixels, so its figures differ.</source>
        <translation>这里按整张图像评分。“训练”页只对中间 %1 像素评分，所以数值不同。</translation>
    </message>
    <message>
        <source>These means cover all the validation sets. Train scores each set alone.</source>
        <translation>这里的平均值包含所有验证集。“训练”页对每个验证集分别评分。</translation>
    </message>
    <message>
        <source>Train scores on %1 with a border of %2 pixels, so its figures may differ.</source>
        <translation>“训练”页在 %1 上评分，并去掉 %2 像素的边缘，所以数值可能不同。</translation>
    </message>
    <message>
        <source>Enlarge pictures and videos in a desktop program.</source>
        <translation>在桌面程序中放大图片和视频。</translation>
    </message>
    <message>
        <source>In chaiNNer, add the Load Model node from the %1 group, and choose this file. Connect it and a Load Image node to Upscale Image.</source>
        <translation>在 chaiNNer 中添加 %1 分组里的 Load Model 节点，并选择这个文件。再把它和 Load Image 节点连到 Upscale Image。</translation>
    </message>
    <message>
        <source>Test it, or train it further, with an option file.</source>
        <translation>用配置文件测试或继续训练。</translation>
    </message>
    <message>
        <source>It takes and gives NCHW floats from 0 to 1. In Python, with onnxruntime and Pillow installed:</source>
        <translation>输入和输出都是 0 到 1 的 NCHW 浮点数。安装 onnxruntime 和 Pillow 后，Python 代码如下：</translation>
    </message>
    <message>
        <source>Share the weights in a file that cannot hold code.</source>
        <translation>用不能夹带代码的文件分享权重。</translation>
    </message>
    <message>
        <source>The file was read back, and every weight is exactly right.</source>
        <translation>已读回文件核对，所有权重完全一致。</translation>
    </message>
    <message>
        <source>An ONNX upscaler, x%1</source>
        <translation>ONNX 超分辨率模型，x%1</translation>
    </message>
    <message>
        <source>It is a copy of the model, which was ONNX already.</source>
        <translation>模型本来就是 ONNX，这是它的副本。</translation>
    </message>
    <message>
        <source>This model does not give an enlarged image.</source>
        <translation>此模型的输出不是放大后的图像。</translation>
    </message>
    <message>
        <source>Choose an upscaler. For a text detector, use sharpbox detect or eval.</source>
        <translation>请选择超分辨率模型。文本检测模型请使用 sharpbox detect 或 eval。</translation>
    </message>
    <message>
        <source>Choose an upscaler. Open a text detector in Tune.</source>
        <translation>请选择超分辨率模型。文本检测模型请在“调参”页打开。</translation>
    </message>
    <message>
        <source>Let Sharpbox choose the tile.</source>
        <translation>请让 Sharpbox 自动选择分块大小。</translation>
    </message>
    <message>
        <source>RCAN x%1 (%2 features, %3 groups of %4 blocks)</source>
        <translation>RCAN x%1（%2 个特征，%3 组，每组 %4 个块）</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>组数</translation>
    </message>
    <message>
        <source>How many residual groups it has.</source>
        <translation>残差组的数量。</translation>
    </message>
    <message>
        <source>How many blocks a group has.</source>
        <translation>每组包含的块数。</translation>
    </message>
    <message>
        <source>Squeeze factor</source>
        <translation>压缩比</translation>
    </message>
    <message>
        <source>Channel attention works on the features divided by this.</source>
        <translation>通道注意力使用的通道数为特征数除以此值。</translation>
    </message>
    <message>
        <source>Residual scale</source>
        <translation>残差缩放</translation>
    </message>
    <message>
        <source>Multiplies what each block adds.</source>
        <translation>每个块的残差会乘以此值。</translation>
    </message>
    <message>
        <source>Pixel range</source>
        <translation>像素范围</translation>
    </message>
    <message>
        <source>The value of white inside the network.</source>
        <translation>白色在网络内部的数值。</translation>
    </message>
    <message>
        <source>Mean colour</source>
        <translation>平均颜色</translation>
    </message>
    <message>
        <source>Use one of these generators, in colour or grey: %1.</source>
        <translation>请使用以下生成器之一（彩色或灰度）：%1。</translation>
    </message>
    <message>
        <source>Open a text detector in Tune.</source>
        <translation>文本检测模型请在“调参”页打开。</translation>
    </message>
    <message>
        <source>An ONNX upscaler can be run, but not converted or blended.</source>
        <translation>ONNX 超分辨率模型可以运行，但不能转换或混合。</translation>
    </message>
    <message>
        <source>Open them through their project, whose settings name the activation, or use a file that Sharpbox exported.</source>
        <translation>请通过其项目打开（设置中写有激活函数），或使用 Sharpbox 导出的文件。</translation>
    </message>
    <message>
        <source>Use a plain %1. Its variants are not supported.</source>
        <translation>请使用标准的 %1，不支持其变体。</translation>
    </message>
    <message>
        <source>Put it back, or resume from a step that has both.</source>
        <translation>请放回该文件，或从两者都齐全的步数继续。</translation>
    </message>
    <message>
        <source>Use the option file that this run was trained with.</source>
        <translation>请使用那次训练所用的选项文件。</translation>
    </message>
    <message>
        <source>Sharpened</source>
        <translation>锐化</translation>
    </message>
    <message>
        <source>Resized</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>%1, to %2</source>
        <translation>%1，缩放到 %2</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>%1 %2, %3</source>
        <translation>%1 %2，%3</translation>
    </message>
    <message>
        <source>grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>colour</source>
        <translation>彩色</translation>
    </message>
    <message>
        <source>JPEG</source>
        <translation>JPEG</translation>
    </message>
    <message>
        <source>quality %1</source>
        <translation>质量 %1</translation>
    </message>
    <message>
        <source>Blurred</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Ringing</source>
        <translation>振铃</translation>
    </message>
    <message>
        <source>A GAN gives up PSNR for detail, so choose its checkpoint by eye, on the Compare page.</source>
        <translation>GAN 以 PSNR 换取细节，请在“对比”页用肉眼挑选检查点。</translation>
    </message>
    <message>
        <source>The file has no &quot;%1&quot;, so &quot;%2&quot; is used.</source>
        <translation>文件中没有“%1”，改用“%2”。</translation>
    </message>
    <message>
        <source>The file holds %1, but the config describes %2. They differ at %3.</source>
        <translation>文件中是 %1，而配置描述的是 %2。差异在 %3。</translation>
    </message>
    <message>
        <source>The file is not this discriminator. They differ at %1.</source>
        <translation>文件与此判别器不符。差异在 %1。</translation>
    </message>
    <message>
        <source>Make network_%1 match the file, or set strict_load_%1 to false to load what fits.</source>
        <translation>请让 network_%1 与文件一致，或把 strict_load_%1 设为 false，只加载匹配的部分。</translation>
    </message>
    <message>
        <source>The starting weights were trained with another value.</source>
        <translation>起始权重是用另一个值训练的。</translation>
    </message>
    <message>
        <source>%1 starts from %2: %3 of %4 tensors matched.</source>
        <translation>%1 从 %2 开始：%4 个张量中有 %3 个匹配。</translation>
    </message>
    <message>
        <source>Use the model&apos;s .pth or safetensors file.</source>
        <translation>请使用该模型的 .pth 或 safetensors 文件。</translation>
    </message>
    <message>
        <source>These weights do not tell whether they use relu or leakyrelu.</source>
        <translation>无法从这些权重判断用的是 relu 还是 leakyrelu。</translation>
    </message>
    <message>
        <source>Say which with --act-type.</source>
        <translation>请用 --act-type 指明。</translation>
    </message>
    <message>
        <source>These weights resemble %1, but differ at %2.</source>
        <translation>这些权重很像 %1，但在 %2 处不同。</translation>
    </message>
    <message>
        <source>%1 cannot be blended with %2.</source>
        <translation>%1 无法与 %2 融合。</translation>
    </message>
    <message>
        <source>Use two models of one network, such as a GAN and the run that it started from.</source>
        <translation>请使用同一网络的两个模型，例如 GAN 及其起始模型。</translation>
    </message>
    <message>
        <source>The perceptual loss has no weights. %1</source>
        <translation>感知损失没有权重。%1</translation>
    </message>
    <message>
        <source>These are not the weights of %1. They differ at %2.</source>
        <translation>这些不是 %1 的权重。差异在 %2。</translation>
    </message>
    <message>
        <source>The perceptual loss uses %1 from %2.</source>
        <translation>感知损失使用 %1，来自 %2。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>Training draws these afresh for each batch.</source>
        <translation>训练时每个批都会重新抽取这些参数。</translation>
    </message>
    <message>
        <source>Sharpened target</source>
        <translation>锐化后的目标</translation>
    </message>
    <message>
        <source>Super-resolution</source>
        <translation>超分辨率</translation>
    </message>
    <message>
        <source>Watch a small network learn to enlarge generated pictures. It takes about a minute.</source>
        <translation>观看一个小网络学习放大生成的图片。大约需要一分钟。</translation>
    </message>
    <message>
        <source>Add it, or remove this image.</source>
        <translation>请添加它，或删除此图像。</translation>
    </message>
    <message>
        <source>Both %1 and %2 could be its partner.</source>
        <translation>%1 和 %2 都可能与它配对。</translation>
    </message>
    <message>
        <source>This image has no sharp partner, and is not used.</source>
        <translation>此图像没有对应的高清图像，不会使用。</translation>
    </message>
    <message>
        <source>Add its partner, or remove it.</source>
        <translation>请添加对应的图像，或删除它。</translation>
    </message>
    <message>
        <source>This list of images is empty.</source>
        <translation>此图像列表为空。</translation>
    </message>
    <message>
        <source>This network can overflow in half precision, which shows as black patches.</source>
        <translation>此网络在半精度下可能溢出，表现为黑色斑块。</translation>
    </message>
    <message>
        <source>Try it on your own pictures, or use 32 bits.</source>
        <translation>请用自己的图片试一试，或使用 32 位。</translation>
    </message>
    <message>
        <source>Upscayl reads a model&apos;s scale from its name, and would not find %1 in this one.</source>
        <translation>Upscayl 从文件名读取模型的倍率，而从这个名称中读不到 %1。</translation>
    </message>
    <message>
        <source>Begin the name with %1x, and have no other digit beside an x.</source>
        <translation>请让名称以 %1x 开头，且不要有其他数字紧挨着 x。</translation>
    </message>
    <message>
        <source>Enlarge pictures on any graphics card, with ncnn.</source>
        <translation>借助 ncnn，在任何显卡上放大图片。</translation>
    </message>
    <message>
        <source>Put this file and the .bin file beside it into a folder named models. In Upscayl&apos;s settings, choose that folder under Add Custom Models.</source>
        <translation>把此文件和旁边的 .bin 文件放入名为 models 的文件夹，再在 Upscayl 设置的“添加自定义模型”中选择该文件夹。</translation>
    </message>
    <message>
        <source>vs-mlrt, or chaiNNer with TensorRT</source>
        <translation>vs-mlrt，或使用 TensorRT 的 chaiNNer</translation>
    </message>
    <message>
        <source>Enlarge video on an RTX card, with ONNX in half precision.</source>
        <translation>用半精度 ONNX 在 RTX 显卡上放大视频。</translation>
    </message>
    <message>
        <source>In chaiNNer, use Load Model from the ONNX group. In a VapourSynth script, with the clip in RGB:</source>
        <translation>在 chaiNNer 中，使用 ONNX 分组里的 Load Model。在 VapourSynth 脚本中（片段须为 RGB）：</translation>
    </message>
    <message>
        <source>Put these lines into your %1 option file.</source>
        <translation>把这几行写入你的 %1 选项文件。</translation>
    </message>
    <message>
        <source>Its tensors have the names that chaiNNer and traiNNer-redux look for.</source>
        <translation>其张量使用 chaiNNer 和 traiNNer-redux 所需的名称。</translation>
    </message>
    <message>
        <source>It was run on three test pictures, and gave the same result as the trained model.</source>
        <translation>已用三张测试图片运行，结果与训练所得模型相同。</translation>
    </message>
    <message>
        <source>It was run on three test pictures. No pixel differs from the trained model&apos;s by more than %1 of its 255 levels.</source>
        <translation>已用三张测试图片运行。每个像素与训练所得模型的差异都不超过 255 级中的 %1 级。</translation>
    </message>
    <message>
        <source>Residual</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>Adds the enlarged input to the result.</source>
        <translation>把放大后的输入加到结果上。</translation>
    </message>
    <message>
        <source>The longer side must be a multiple of the shorter.</source>
        <translation>长边必须是短边的整数倍。</translation>
    </message>
    <message>
        <source>Write [8, 32], for example.</source>
        <translation>例如写 [8, 32]。</translation>
    </message>
    <message>
        <source>This gives an odd number of features.</source>
        <translation>这样得到的特征数是奇数。</translation>
    </message>
    <message>
        <source>Use a whole number.</source>
        <translation>请使用整数。</translation>
    </message>
    <message>
        <source>For each group.</source>
        <translation>每组一个数。</translation>
    </message>
    <message>
        <source>Heads</source>
        <translation>注意力头数</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Its height and width. Half of the features use it on its side.</source>
        <translation>其高和宽。一半特征使用转置后的窗口。</translation>
    </message>
    <message>
        <source>Expansion</source>
        <translation>扩展倍数</translation>
    </message>
    <message>
        <source>The feed-forward layer&apos;s width, as a multiple of the features.</source>
        <translation>前馈层的宽度，以特征数的倍数计。</translation>
    </message>
    <message>
        <source>The same as the run&apos;s scale.</source>
        <translation>与本次训练的倍率相同。</translation>
    </message>
    <message>
        <source>Is subtracted from the input.</source>
        <translation>从输入中减去。</translation>
    </message>
    <message>
        <source>%1 x%2 (%3 features, %4 blocks)</source>
        <translation>%1 x%2（%3 个特征，%4 个块）</translation>
    </message>
    <message>
        <source>How differences are measured.</source>
        <translation>差异的度量方式。</translation>
    </message>
    <message>
        <source>The weight of the pixels&apos; differences.</source>
        <translation>像素差异的权重。</translation>
    </message>
    <message>
        <source>The weight of the difference between VGG19&apos;s features.</source>
        <translation>VGG19 特征差异的权重。</translation>
    </message>
    <message>
        <source>Each with its weight.</source>
        <translation>每层附带其权重。</translation>
    </message>
    <message>
        <source>The weight of the differences in hue, saturation and lightness.</source>
        <translation>色相、饱和度和明度差异的权重。</translation>
    </message>
    <message>
        <source>Hue</source>
        <translation>色相</translation>
    </message>
    <message>
        <source>Other colours</source>
        <translation>颜色不同</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>细节</translation>
    </message>
    <message>
        <source>JPEG blocks</source>
        <translation>JPEG 块效应</translation>
    </message>
    <message>
        <source>Enlarged</source>
        <translation>已被放大</translation>
    </message>
    <message>
        <source>There is no distillation: the Student alone is trained, on the labels.</source>
        <translation>不做蒸馏：只用标注训练 Student。</translation>
    </message>
    <message>
        <source>This is not the neck&apos;s width.</source>
        <translation>这与颈部宽度不一致。</translation>
    </message>
    <message>
        <source>Write %1, or 0 for no auxiliary heads.</source>
        <translation>请写 %1；不用辅助头则写 0。</translation>
    </message>
    <message>
        <source>Random weights have no statistics to keep.</source>
        <translation>随机权重没有可保留的统计量。</translation>
    </message>
    <message>
        <source>Turn this off, or start from a trained detector.</source>
        <translation>请关闭此项，或从训练好的检测模型开始。</translation>
    </message>
    <message>
        <source>Adapts a PP-OCR detector, or one of your own. The tiny one takes minutes without a graphics card.</source>
        <translation>微调 PP-OCR 检测模型或你自己的模型。tiny 模型不用显卡也只需几分钟。</translation>
    </message>
    <message>
        <source>Choose its .pdparams or .onnx file, or leave this empty.</source>
        <translation>请选择它的 .pdparams 或 .onnx 文件，或将此项留空。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>A folder with a Label.txt, a train.txt or LabelMe&apos;s files, or a label file&apos;s path. Images without labels go to the label editor first.</source>
        <translation>含有 Label.txt、train.txt 或 LabelMe 文件的文件夹，或标注文件的路径。没有标注的图像会先进入标注编辑器。</translation>
    </message>
    <message>
        <source>Optional: a .pdparams or ONNX file. A whole detector&apos;s network replaces the preset&apos;s.</source>
        <translation>可选：.pdparams 或 ONNX 文件。完整检测模型的网络会取代预设的网络。</translation>
    </message>
    <message>
        <source>A detector, also as ONNX, or a backbone: a file, a URL or hf://OWNER/NAME/FILE. Leave it empty for random weights.</source>
        <translation>检测模型（也可以是 ONNX）或骨干网络：文件、网址或 hf://OWNER/NAME/FILE。留空则使用随机权重。</translation>
    </message>
    <message>
        <source>Attempts to find a crop with text, before the whole image is used.</source>
        <translation>寻找含文本的裁剪区域的尝试次数，用完后使用整张图像。</translation>
    </message>
    <message>
        <source>Brightness</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>Contrast</source>
        <translation>对比度</translation>
    </message>
    <message>
        <source>Saturation</source>
        <translation>饱和度</translation>
    </message>
    <message>
        <source>It changes by up to this share.</source>
        <translation>变化幅度最多为此比例。</translation>
    </message>
    <message>
        <source>It turns by up to this share of the circle.</source>
        <translation>最多转过色相环的这一比例。</translation>
    </message>
    <message>
        <source>Perspective chance</source>
        <translation>透视概率</translation>
    </message>
    <message>
        <source>The share of images that are seen from an angle.</source>
        <translation>做透视变换的图像所占的比例。</translation>
    </message>
    <message>
        <source>Perspective</source>
        <translation>透视</translation>
    </message>
    <message>
        <source>The strongest tilt. 0.001 is strong.</source>
        <translation>最大的倾斜程度。0.001 已经很强。</translation>
    </message>
    <message>
        <source>Shear</source>
        <translation>错切</translation>
    </message>
    <message>
        <source>The strongest slant, in degrees.</source>
        <translation>最大的错切角度，单位为度。</translation>
    </message>
    <message>
        <source>Keep the corners</source>
        <translation>保留四角</translation>
    </message>
    <message>
        <source>Enlarge the image to hold all of the result.</source>
        <translation>扩大图像以容纳全部结果。</translation>
    </message>
    <message>
        <source>A list of Fliplr, Flipud, Affine, Resize, GaussianBlur and RandomBrightnessContrast.</source>
        <translation>由 Fliplr、Flipud、Affine、Resize、GaussianBlur 和 RandomBrightnessContrast 组成的列表。</translation>
    </message>
    <message>
        <source>Shrink ratio rises over</source>
        <translation>收缩比例的上升轮数</translation>
    </message>
    <message>
        <source>Border ratio rises over</source>
        <translation>边界比例的上升轮数</translation>
    </message>
    <message>
        <source>If set, the ratio rises by 0.2 over this many epochs.</source>
        <translation>设置后，比例会在这么多轮内上升 0.2。</translation>
    </message>
    <message>
        <source>MobileNetV3 and the PPLCNets are small and fast. The others need a GPU.</source>
        <translation>MobileNetV3 和 PPLCNet 系列小而快，其余的需要 GPU。</translation>
    </message>
    <message>
        <source>PP-OCR&apos;s small models have RSEFPN or RepLKFPN, and its large ones LKPAN or RepLKPAN.</source>
        <translation>PP-OCR 的小模型用 RSEFPN 或 RepLKFPN，大模型用 LKPAN 或 RepLKPAN。</translation>
    </message>
    <message>
        <source>Head</source>
        <translation>检测头</translation>
    </message>
    <message>
        <source>PFHeadLocal refines the map at full size, as in the server models.</source>
        <translation>PFHeadLocal 在全尺寸上细化概率图，与 server 模型相同。</translation>
    </message>
    <message>
        <source>For distillation, of which only the Student is trained.</source>
        <translation>用于蒸馏；这里只训练其中的 Student。</translation>
    </message>
    <message>
        <source>Moving average</source>
        <translation>滑动平均</translation>
    </message>
    <message>
        <source>Score and save a moving average of the weights (EMA), which is steadier.</source>
        <translation>评分和保存时使用权重的滑动平均（EMA），结果更稳定。</translation>
    </message>
    <message>
        <source>The share of the average that each step keeps.</source>
        <translation>每一步保留的平均值所占的比例。</translation>
    </message>
    <message>
        <source>EMA start</source>
        <translation>EMA 起步方式</translation>
    </message>
    <message>
        <source>With threshold or exponential, the decay starts lower. With normal it is constant.</source>
        <translation>选 threshold 或 exponential 时，衰减率从较低的值开始；选 normal 则保持不变。</translation>
    </message>
    <message>
        <source>Dice weight</source>
        <translation>Dice 权重</translation>
    </message>
    <message>
        <source>Multiplies that part of the loss.</source>
        <translation>与损失的这一部分相乘。</translation>
    </message>
    <message>
        <source>Focal weight</source>
        <translation>Focal 权重</translation>
    </message>
    <message>
        <source>Focal alpha</source>
        <translation>Focal alpha 值</translation>
    </message>
    <message>
        <source>The weight of text. The background has the rest of 1.</source>
        <translation>文本的权重。背景的权重为 1 减去此值。</translation>
    </message>
    <message>
        <source>Focal gamma</source>
        <translation>Focal gamma 值</translation>
    </message>
    <message>
        <source>Higher values count the easy pixels less.</source>
        <translation>数值越大，容易的像素所占的分量越小。</translation>
    </message>
    <message>
        <source>Freeze batch norm</source>
        <translation>冻结批归一化</translation>
    </message>
    <message>
        <source>Keep the statistics of the starting weights. Fine-tuning is then steadier, and much quicker.</source>
        <translation>保留起始权重的统计量。微调会更稳定，也快得多。</translation>
    </message>
    <message>
        <source>Weight of P%1</source>
        <translation>P%1 的权重</translation>
    </message>
    <message>
        <source>Multiplies the loss of that level&apos;s auxiliary head.</source>
        <translation>与该层级辅助头的损失相乘。</translation>
    </message>
    <message>
        <source>Longest side</source>
        <translation>最长边</translation>
    </message>
    <message>
        <source>After the side limit, an image that is longer than this is shrunk to it.</source>
        <translation>应用边长限制后，长边超过此值的图像会缩小到此值。</translation>
    </message>
    <message>
        <source>Stretched and slanted.</source>
        <translation>已拉伸并错切。</translation>
    </message>
    <message>
        <source>Blurred by %1 px.</source>
        <translation>已模糊 %1 像素。</translation>
    </message>
    <message>
        <source>Colours changed.</source>
        <translation>颜色已改变。</translation>
    </message>
    <message>
        <source>Seen from an angle.</source>
        <translation>已做透视变换。</translation>
    </message>
    <message>
        <source>Use these types and args, each with an optional p: %1.</source>
        <translation>请使用以下类型和参数，每项都可带 p：%1。</translation>
    </message>
    <message>
        <source>These labels have changed since the run began. It goes on with those that it had.</source>
        <translation>训练开始后这些标注已被修改。本次训练继续使用原来的标注。</translation>
    </message>
    <message>
        <source>To use the new ones, start a new run, or delete %1.</source>
        <translation>要使用新标注，请开始新的训练，或删除 %1。</translation>
    </message>
    <message>
        <source>Install paddleocr and %1, and run this. Keep the model&apos;s name as it is, since PaddleOCR takes only its own.</source>
        <translation>安装 paddleocr 和 %1，然后运行以下代码。请勿改动模型名称，因为 PaddleOCR 只接受它自己的名称。</translation>
    </message>
    <message>
        <source>These labels are in another tool&apos;s format, which is not edited here.</source>
        <translation>这些标注是其他工具的格式，不能在此编辑。</translation>
    </message>
    <message>
        <source>Open the folder on the Data page and press Repair, which writes a copy to edit.</source>
        <translation>请在“数据”页打开该文件夹并点击“修复”，写出一份可编辑的副本。</translation>
    </message>
    <message>
        <source>This file names no image that can be found.</source>
        <translation>此文件列出的图像都找不到。</translation>
    </message>
    <message>
        <source>Check it on the Data page.</source>
        <translation>请在“数据”页检查它。</translation>
    </message>
    <message>
        <source>This line is broken, or its image is missing. It is kept as it is.</source>
        <translation>此行已损坏，或其图像缺失。它将保持原样。</translation>
    </message>
    <message>
        <source>This journal of unsaved edits is damaged, or from a later Sharpbox.</source>
        <translation>记录未保存修改的日志已损坏，或来自更新版本的 Sharpbox。</translation>
    </message>
    <message>
        <source>Update Sharpbox, or move this file away.</source>
        <translation>请更新 Sharpbox，或移走此文件。</translation>
    </message>
    <message>
        <source>Another program changed an image&apos;s labels that you changed too. Yours were saved.</source>
        <translation>另一个程序也修改了你改过的图像的标注。已保存你的修改。</translation>
    </message>
    <message>
        <source>Its version is kept as %1.</source>
        <translation>它的版本保留为 %1。</translation>
    </message>
    <message>
        <source>Points, lines, circles and masks are left out: %1.</source>
        <translation>已略过点、线、圆和掩码：%1。</translation>
    </message>
    <message>
        <source>Draw text as rectangles or polygons.</source>
        <translation>请用矩形或多边形标注文字。</translation>
    </message>
    <message>
        <source>These are LabelMe&apos;s or X-AnyLabeling&apos;s files.</source>
        <translation>这些是 LabelMe 或 X-AnyLabeling 的文件。</translation>
    </message>
    <message>
        <source>Text without a label</source>
        <translation>文字没有标注</translation>
    </message>
    <message>
        <source>Label beside its text</source>
        <translation>标注偏离文字</translation>
    </message>
    <message>
        <source>Several lines in one label</source>
        <translation>一个标注含多行</translation>
    </message>
    <message>
        <source>Label without text</source>
        <translation>标注处没有文字</translation>
    </message>
    <message>
        <source>Auxiliary heads</source>
        <translation>辅助头</translation>
    </message>
    <message>
        <source>The neck&apos;s width, to train three more heads on its levels, or 0 for none.</source>
        <translation>填颈部宽度，可在其各层级上多训练三个检测头；填 0 则不用。</translation>
    </message>
    <message>
        <source>The large one refines the map with twice the features.</source>
        <translation>large 用两倍的特征数来细化概率图。</translation>
    </message>
    <message>
        <source>Scale fusion</source>
        <translation>尺度融合</translation>
    </message>
    <message>
        <source>DB++&apos;s ASF, which weighs the four levels at each place.</source>
        <translation>DB++ 的 ASF，在每个位置为四个层级加权。</translation>
    </message>
    <message>
        <source>Remove it, or use another neck.</source>
        <translation>请删除此项，或换用其他颈部。</translation>
    </message>
    <message>
        <source>IntraCL</source>
        <translation>IntraCL 模块</translation>
    </message>
    <message>
        <source>A further block on each level, as in the server models.</source>
        <translation>在每个层级上再加一个模块，与 server 模型相同。</translation>
    </message>
    <message>
        <source>Of the large depthwise convolution on each level.</source>
        <translation>各层级上大核深度卷积的尺寸。</translation>
    </message>
    <message>
        <source>That of the PP-OCRv6 model.</source>
        <translation>即 PP-OCRv6 模型的规格。</translation>
    </message>
    <message>
        <source>This is a text recogniser or a classifier, not a detector.</source>
        <translation>这是文本识别或分类模型，不是检测模型。</translation>
    </message>
    <message>
        <source>Choose the model whose name has det. These can be trained, each with the config of its name: %1.</source>
        <translation>请选择名称中带 det 的模型。以下模型可以训练，各用同名的配置：%1。</translation>
    </message>
    <message>
        <source>This file holds %1, but the config has %2.</source>
        <translation>此文件中是 %1，而配置中是 %2。</translation>
    </message>
    <message>
        <source>Make Architecture say so, as these configs do: %1.</source>
        <translation>请照此修改 Architecture，可参考这些配置：%1。</translation>
    </message>
    <message>
        <source>The layers of this ONNX model are not those of %1.</source>
        <translation>此 ONNX 模型的各层与 %1 不符。</translation>
    </message>
    <message>
        <source>This ONNX model is no network that Sharpbox can train.</source>
        <translation>此 ONNX 模型不是 Sharpbox 能训练的网络。</translation>
    </message>
    <message>
        <source>Use its .pdparams file, or one of these, each with the config of its name: %1.</source>
        <translation>请使用它的 .pdparams 文件，或以下模型之一（各用同名的配置）：%1。</translation>
    </message>
    <message>
        <source>Open the training model&apos;s .pdparams, such as best_accuracy.pdparams. To detect, tune or train, an ONNX copy made by paddle2onnx works too.</source>
        <translation>请打开训练模型的 .pdparams，例如 best_accuracy.pdparams。用 paddle2onnx 转出的 ONNX 副本也可用于检测、调参或训练。</translation>
    </message>
    <message>
        <source>An ONNX model can start a run, but cannot stand for a run&apos;s own weights.</source>
        <translation>ONNX 模型可以作为训练的起点，但不能代替训练自己的权重。</translation>
    </message>
    <message>
        <source>Use a PP-OCR detector, or a DB model with one of these backbones: %1. Any other DB model can be opened as ONNX.</source>
        <translation>请使用 PP-OCR 检测模型，或骨干网络为以下之一的 DB 模型：%1。其他 DB 模型可以以 ONNX 格式打开。</translation>
    </message>
    <message>
        <source>No box has a text.</source>
        <translation>所有文本框都没有文字。</translation>
    </message>
    <message>
        <source>Give the boxes their texts, and confirm the images.</source>
        <translation>请为文本框填写文字，并确认图像。</translation>
    </message>
    <message>
        <source>This is not a text recogniser.</source>
        <translation>这不是文字识别模型。</translation>
    </message>
    <message>
        <source>Choose the model whose name has rec.</source>
        <translation>请选择名称中带 rec 的模型。</translation>
    </message>
    <message>
        <source>Put its inference.yml or %1_dict.txt beside it.</source>
        <translation>请把它的 inference.yml 或 %1_dict.txt 放在旁边。</translation>
    </message>
    <message>
        <source>This recogniser has no dictionary.</source>
        <translation>此识别模型没有字典。</translation>
    </message>
    <message>
        <source>%1 Or give --dictionary.</source>
        <translation>%1也可以指定 --dictionary。</translation>
    </message>
    <message>
        <source>The dictionary has %1 characters, but the recogniser knows %2.</source>
        <translation>字典有 %1 个字符，但识别模型有 %2 个。</translation>
    </message>
    <message>
        <source>Use the dictionary that came with this model.</source>
        <translation>请使用随此模型提供的字典。</translation>
    </message>
    <message>
        <source>No setting reads any line as its label.</source>
        <translation>任何设置下都没有一行的识别结果与标注一致。</translation>
    </message>
    <message>
        <source>Check that the labels have the real texts, and that the recogniser knows their language.</source>
        <translation>请检查标注中是否为真实文字，以及识别模型是否支持其语言。</translation>
    </message>
    <message>
        <source>Steps now run as a CUDA graph.</source>
        <translation>训练步骤现在以 CUDA 图运行。</translation>
    </message>
    <message>
        <source>Steps cannot run as a CUDA graph, so they run in the usual way. %1</source>
        <translation>训练步骤无法以 CUDA 图运行，因此按常规方式运行。%1</translation>
    </message>
    <message>
        <source>Cut its videos into patches with sharpbox slice.</source>
        <translation>请用 sharpbox slice 把其中的视频切成图块。</translation>
    </message>
    <message>
        <source>Cut its videos into patches on the Data page.</source>
        <translation>请在“数据”页把其中的视频切成图块。</translation>
    </message>
    <message>
        <source>The part of Sharpbox that reads video cannot be loaded.</source>
        <translation>无法加载 Sharpbox 读取视频的组件。</translation>
    </message>
    <message>
        <source>Install Sharpbox again.</source>
        <translation>请重新安装 Sharpbox。</translation>
    </message>
    <message>
        <source>This video cannot be read: %1.</source>
        <translation>无法读取此视频：%1。</translation>
    </message>
    <message>
        <source>Check that it plays, and save it as MP4 or MKV.</source>
        <translation>请确认它能播放，并另存为 MP4 或 MKV。</translation>
    </message>
    <message>
        <source>This video has no frames.</source>
        <translation>此视频没有画面。</translation>
    </message>
    <message>
        <source>This video is HDR, and its frames would look washed out.</source>
        <translation>此视频是 HDR，取出的帧会显得发灰。</translation>
    </message>
    <message>
        <source>Convert it to SDR first.</source>
        <translation>请先将其转换为 SDR。</translation>
    </message>
    <message>
        <source>This video is marked as interlaced, so moving things may have combed edges.</source>
        <translation>此视频标记为隔行扫描，运动物体的边缘可能有梳状条纹。</translation>
    </message>
    <message>
        <source>Look at the frames, and deinterlace it if they do.</source>
        <translation>请查看取出的帧；如有条纹，请先去隔行。</translation>
    </message>
    <message>
        <source>Only %1 of this video&apos;s %2 could be read.</source>
        <translation>此视频共 %2，只能读取 %1。</translation>
    </message>
    <message>
        <source>Check that it is whole.</source>
        <translation>请检查文件是否完整。</translation>
    </message>
    <message>
        <source>CUDA graphs</source>
        <translation>CUDA 图</translation>
    </message>
    <message>
        <source>On one NVIDIA GPU, record a step once and replay it, which should be quicker for small networks. It is experimental.</source>
        <translation>在单块 NVIDIA GPU 上，只录制一次训练步骤并重复回放，小型网络应会更快。这是实验性功能。</translation>
    </message>
    <message>
        <source>Choose a config, a label file, or a folder with images, with HR and LR folders, with a Label.txt or train.txt, or with ICDAR&apos;s or LabelMe&apos;s files.</source>
        <translation>请选择配置、标注文件，或含有图像、HR 和 LR 文件夹、Label.txt 或 train.txt、ICDAR 或 LabelMe 文件的文件夹。</translation>
    </message>
    <message>
        <source>The five stages of vgg16 and resnet18 stand in for VGG19&apos;s five blocks. With lpips, the loss is that score, and only its weight counts.</source>
        <translation>vgg16 和 resnet18 的五个阶段代替 VGG19 的五个块。选择 lpips 时，损失就是该指标，只有其权重起作用。</translation>
    </message>
    <message>
        <source>Video chance</source>
        <translation>视频概率</translation>
    </message>
    <message>
        <source>The chance that an input is then stored as a frame of video.</source>
        <translation>输入随后被存为视频帧的概率。</translation>
    </message>
    <message>
        <source>Codec chances</source>
        <translation>编码概率</translation>
    </message>
    <message>
        <source>Of H.264, of MPEG-2, and of chroma subsampling alone.</source>
        <translation>依次为 H.264、MPEG-2 和仅色度抽样。</translation>
    </message>
    <message>
        <source>H.264 quantiser</source>
        <translation>H.264 量化参数</translation>
    </message>
    <message>
        <source>The lowest and the highest. More is worse.</source>
        <translation>最小值和最大值。越大画质越差。</translation>
    </message>
    <message>
        <source>MPEG-2 quantiser</source>
        <translation>MPEG-2 量化参数</translation>
    </message>
    <message>
        <source>More detail</source>
        <translation>更多细节</translation>
    </message>
    <message>
        <source>A short GAN run that gives up a little PSNR for finer texture. LPIPS chooses its best weights.</source>
        <translation>一次简短的 GAN 训练，牺牲少量 PSNR 换取更细的纹理。最佳权重由 LPIPS 选出。</translation>
    </message>
    <message>
        <source>Resume with --auto_resume.</source>
        <translation>请用 --auto_resume 续训。</translation>
    </message>
    <message>
        <source>Resume from the Train page.</source>
        <translation>请在“训练”页续训。</translation>
    </message>
    <message>
        <source>Vary the images</source>
        <translation>变换图像</translation>
    </message>
    <message>
        <source>Where inputs are made by shrinking, also change each image&apos;s size and colours. A small set then teaches more.</source>
        <translation>当输入由缩小得到时，同时改变每张图像的尺寸和颜色。小数据集因此能教会模型更多。</translation>
    </message>
    <message>
        <source>Also use the pairs that are far off or unrelated, and let a repair leave all as they are.</source>
        <translation>也使用偏移很大或互不相关的图像对，修复时全部保持原样。</translation>
    </message>
    <message>
        <source>Start near identity</source>
        <translation>从近似恒等开始</translation>
    </message>
    <message>
        <source>Without starting weights, each layer begins by passing its input on. A short run then learns more.</source>
        <translation>没有起始权重时，每一层开始时都原样传递输入。短时间的训练因此能学到更多。</translation>
    </message>
    <message>
        <source>LPIPS, DISTS and NIQE follow the eye, and download their weights. Lower is better for them.</source>
        <translation>LPIPS、DISTS 和 NIQE 更接近人眼，并会下载各自的权重。它们越低越好。</translation>
    </message>
    <message>
        <source>LPIPS network</source>
        <translation>LPIPS 网络</translation>
    </message>
    <message>
        <source>For LPIPS only. The two give other values.</source>
        <translation>仅用于 LPIPS。两者给出的数值不同。</translation>
    </message>
    <message>
        <source>For NIQE.</source>
        <translation>用于 NIQE。</translation>
    </message>
    <message>
        <source>The name of the score that decides which weights are best. If empty, the first. For a GAN, the first perceptual one, or else lpips.</source>
        <translation>决定最佳权重的指标名称。留空则为第一个；GAN 则为第一个感知指标，没有时为 lpips。</translation>
    </message>
    <message>
        <source>chroma %1</source>
        <translation>色度 %1</translation>
    </message>
    <message>
        <source>%1, quantiser %2</source>
        <translation>%1，量化参数 %2</translation>
    </message>
    <message>
        <source>Its partner is shifted by %1, %2 HR pixels.</source>
        <translation>与其配对的图像偏移了 %1, %2 个 HR 像素。</translation>
    </message>
    <message>
        <source>Its partner is scaled by %1% across and %2% down, so its edges are shifted.</source>
        <translation>与其配对的图像横向缩放了 %1%，纵向缩放了 %2%，因此边缘有偏移。</translation>
    </message>
    <message>
        <source>Its partner is turned by %1°, so its edges are shifted.</source>
        <translation>与其配对的图像旋转了 %1°，因此边缘有偏移。</translation>
    </message>
    <message>
        <source>Such pairs teach blur. check --fix writes aligned copies.</source>
        <translation>这样的图像对会让模型学会模糊。check --fix 会写出对齐的副本。</translation>
    </message>
    <message>
        <source>Such pairs teach blur. Repair writes aligned copies.</source>
        <translation>这样的图像对会让模型学会模糊。“修复”会写出对齐的副本。</translation>
    </message>
    <message>
        <source>Aligned.</source>
        <translation>已对齐。</translation>
    </message>
    <message>
        <source>Its partner&apos;s colours differ by %1 levels.</source>
        <translation>与其配对的图像颜色相差 %1 级。</translation>
    </message>
    <message>
        <source>The model would learn that change. check --fix matches them.</source>
        <translation>模型会学到这种变化。check --fix 会匹配颜色。</translation>
    </message>
    <message>
        <source>The model would learn that change. Repair matches them.</source>
        <translation>模型会学到这种变化。“修复”会匹配颜色。</translation>
    </message>
    <message>
        <source>Colours matched.</source>
        <translation>已匹配颜色。</translation>
    </message>
    <message>
        <source>Every frame is blank.</source>
        <translation>每一帧都是空白的。</translation>
    </message>
    <message>
        <source>Blend, %1% of %2</source>
        <translation>融合，%2 占 %1%</translation>
    </message>
    <message>
        <source>No score is named %1.</source>
        <translation>没有名为 %1 的指标。</translation>
    </message>
    <message>
        <source>NIQE needs two squares of 96 pixels that are not blank, inside the border.</source>
        <translation>NIQE 需要边界内有两个非空白的 96 像素方块。</translation>
    </message>
    <message>
        <source>%1 is not measured in this run. %2</source>
        <translation>本次训练不计算 %1。%2</translation>
    </message>
    <message>
        <source>The best weights are those with the lowest %1.</source>
        <translation>%1 最低的权重为最佳权重。</translation>
    </message>
    <message>
        <source>Lightness</source>
        <translation>明度</translation>
    </message>
    <message>
        <source>Its part of the loss. If empty, a third.</source>
        <translation>它在损失中的占比。留空则为三分之一。</translation>
    </message>
    <message>
        <source>The weight of the difference in structure and texture, by VGG16.</source>
        <translation>由 VGG16 衡量的结构与纹理差异的权重。</translation>
    </message>
    <message>
        <source>The weight of errors that look like a GAN&apos;s artefacts.</source>
        <translation>形似 GAN 伪影的误差的权重。</translation>
    </message>
    <message>
        <source>Focal frequency</source>
        <translation>焦点频率</translation>
    </message>
    <message>
        <source>The weight of the frequencies that are furthest off.</source>
        <translation>偏差最大的频率的权重。</translation>
    </message>
    <message>
        <source>Focus</source>
        <translation>聚焦程度</translation>
    </message>
    <message>
        <source>How strongly it favours those.</source>
        <translation>对这些频率的侧重程度。</translation>
    </message>
    <message>
        <source>Mean spectrum</source>
        <translation>平均频谱</translation>
    </message>
    <message>
        <source>Average over the batch first.</source>
        <translation>先在批次内取平均。</translation>
    </message>
    <message>
        <source>Colour cosine</source>
        <translation>颜色余弦</translation>
    </message>
    <message>
        <source>The weight of the angle between colours.</source>
        <translation>颜色之间夹角的权重。</translation>
    </message>
    <message>
        <source>The weight of what a viewer would see on flipping between the two.</source>
        <translation>来回切换两图时可见差异的权重。</translation>
    </message>
    <message>
        <source>Pixels per degree</source>
        <translation>每度像素数</translation>
    </message>
    <message>
        <source>Of the viewer&apos;s field of view.</source>
        <translation>指观看者视野中的每一度。</translation>
    </message>
    <message>
        <source>The weight of the difference in structure, at five sizes.</source>
        <translation>五种尺度下结构差异的权重。</translation>
    </message>
    <message>
        <source>Sobel edges</source>
        <translation>Sobel 边缘</translation>
    </message>
    <message>
        <source>The weight of the difference between edges.</source>
        <translation>边缘差异的权重。</translation>
    </message>
    <message>
        <source>The side of the squares that attend.</source>
        <translation>注意力窗口的边长。</translation>
    </message>
    <message>
        <source>Position bias</source>
        <translation>位置偏置</translation>
    </message>
    <message>
        <source>Attention learns a bias for each offset within a window.</source>
        <translation>注意力为窗口内的每种偏移学习一个偏置。</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>偏置</translation>
    </message>
    <message>
        <source>The convolutions between its blocks have one.</source>
        <translation>各块之间的卷积带有偏置。</translation>
    </message>
    <message>
        <source>Subtract the mean colour, and work from 0 to 255.</source>
        <translation>减去平均颜色，并在 0 到 255 的范围内运算。</translation>
    </message>
    <message>
        <source>Unshuffle</source>
        <translation>像素重排</translation>
    </message>
    <message>
        <source>At x1 and x2, work on a smaller map, which is much quicker.</source>
        <translation>倍率为 1 或 2 时在更小的特征图上运算，速度快得多。</translation>
    </message>
    <message>
        <source>The kernel&apos;s side must be odd.</source>
        <translation>卷积核的边长必须是奇数。</translation>
    </message>
    <message>
        <source>Write 17, for example.</source>
        <translation>例如写 17。</translation>
    </message>
    <message>
        <source>This leaves the large kernel no channel.</source>
        <translation>这样大卷积核将没有通道可用。</translation>
    </message>
    <message>
        <source>neosr&apos;s way to choose that upsampler.</source>
        <translation>neosr 选择该上采样器的写法。</translation>
    </message>
    <message>
        <source>The side of the large kernel.</source>
        <translation>大卷积核的边长。</translation>
    </message>
    <message>
        <source>Split ratio</source>
        <translation>分割比例</translation>
    </message>
    <message>
        <source>The share of the features that the large kernel works on.</source>
        <translation>大卷积核处理的特征所占的比例。</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Gates each feature of each pixel.</source>
        <translation>对每个像素的每个特征加以门控。</translation>
    </message>
    <message>
        <source>Layer norm</source>
        <translation>层归一化</translation>
    </message>
    <message>
        <source>Instead of group norm, which is unsafe in fp16 and depends on the tile.</source>
        <translation>代替组归一化；后者在 fp16 下不安全，且结果随分块而变。</translation>
    </message>
    <message>
        <source>Norm groups</source>
        <translation>归一化组数</translation>
    </message>
    <message>
        <source>For group norm.</source>
        <translation>用于组归一化。</translation>
    </message>
    <message>
        <source>Upsampler</source>
        <translation>上采样器</translation>
    </message>
    <message>
        <source>dysample avoids chequered patterns, but Upscayl cannot run it.</source>
        <translation>dysample 可避免棋盘格纹，但 Upscayl 无法运行它。</translation>
    </message>
    <message>
        <source>Dropout</source>
        <translation>Dropout</translation>
    </message>
    <message>
        <source>The share of the last features that training drops.</source>
        <translation>训练时丢弃的末层特征所占的比例。</translation>
    </message>
    <message>
        <source>Its convolutions always have one.</source>
        <translation>其卷积总是带有偏置。</translation>
    </message>
    <message>
        <source>Subtract the mean colour, and multiply by the pixel range.</source>
        <translation>减去平均颜色，再乘以像素范围。</translation>
    </message>
    <message>
        <source>This must be larger than the window.</source>
        <translation>此值必须大于窗口。</translation>
    </message>
    <message>
        <source>pixelshuffledirect is the lightest.</source>
        <translation>pixelshuffledirect 最轻量。</translation>
    </message>
    <message>
        <source>Group ending</source>
        <translation>组末卷积</translation>
    </message>
    <message>
        <source>One convolution, or three narrow ones with fewer weights.</source>
        <translation>一个卷积，或三个参数更少的窄卷积。</translation>
    </message>
    <message>
        <source>QKV bias</source>
        <translation>QKV 偏置</translation>
    </message>
    <message>
        <source>Queries, keys and values have a bias.</source>
        <translation>查询、键和值带有偏置。</translation>
    </message>
    <message>
        <source>Drop-path rate</source>
        <translation>DropPath 概率</translation>
    </message>
    <message>
        <source>The chance that training skips the last block. Earlier blocks have less.</source>
        <translation>训练时跳过最后一个块的概率。越靠前的块概率越小。</translation>
    </message>
    <message>
        <source>Mask size</source>
        <translation>掩码尺寸</translation>
    </message>
    <message>
        <source>The size of the masks in saved files. Any crop and any image can be used.</source>
        <translation>所存文件中掩码的尺寸。裁剪和图像的尺寸不受其限制。</translation>
    </message>
    <message>
        <source>There must be one number for each group.</source>
        <translation>每组必须有一个数。</translation>
    </message>
    <message>
        <source>The heads do not divide by %1.</source>
        <translation>注意力头数不能被 %1 整除。</translation>
    </message>
    <message>
        <source>The masks do not divide into windows.</source>
        <translation>掩码无法划分为完整的窗口。</translation>
    </message>
    <message>
        <source>This upsampler cannot enlarge %1 times.</source>
        <translation>此上采样器无法放大 %1 倍。</translation>
    </message>
    <message>
        <source>Use pixelshuffle.</source>
        <translation>请使用 pixelshuffle。</translation>
    </message>
    <message>
        <source>These are the weights of %1, which is not supported.</source>
        <translation>这是 %1 的权重，暂不支持该网络。</translation>
    </message>
    <message>
        <source>%1 To only run it, convert it to ONNX.</source>
        <translation>%1 如果只想运行它，请先转换为 ONNX。</translation>
    </message>
    <message>
        <source>%1 Or name the file here, or set sharpbox.perceptual_network to vgg16 or resnet18, which come from Hugging Face.</source>
        <translation>%1也可以在此指定文件，或把 sharpbox.perceptual_network 设为 vgg16 或 resnet18，它们来自 Hugging Face。</translation>
    </message>
    <message>
        <source>Use torchvision&apos;s or timm&apos;s file, without batch norm for a VGG.</source>
        <translation>请使用 torchvision 或 timm 的文件；VGG 须是不带批归一化的版本。</translation>
    </message>
    <message>
        <source>%1 holds values that are too large for half precision.</source>
        <translation>%1 含有超出半精度范围的值。</translation>
    </message>
    <message>
        <source>%1 has layers that cannot be written for ncnn.</source>
        <translation>%1 含有无法写成 ncnn 格式的层。</translation>
    </message>
    <message>
        <source>Export it as ONNX, for chaiNNer.</source>
        <translation>请导出为 ONNX，供 chaiNNer 使用。</translation>
    </message>
    <message>
        <source>Sharpbox did not write this training state, and nor did BasicSR or traiNNer-redux.</source>
        <translation>此训练状态不是 Sharpbox 写的，也不是 BasicSR 或 traiNNer-redux 写的。</translation>
    </message>
    <message>
        <source>The state holds no weights, and the file that has them is missing.</source>
        <translation>该状态不含权重，而存有权重的文件已丢失。</translation>
    </message>
    <message>
        <source>The state&apos;s optimiser does not fit the config, first at %1.</source>
        <translation>该状态的优化器与配置不符，首个不符之处是 %1。</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>视频</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 等，另有 %2 个</translation>
    </message>
    <message>
        <source>The network has no place for some of the file&apos;s tensors, first %1.</source>
        <translation>文件中有些张量在网络中没有对应位置，首个是 %1。</translation>
    </message>
    <message>
        <source>These layers do not fit the file, and start fresh: %1.</source>
        <translation>以下层与文件不符，将从头训练：%1。</translation>
    </message>
    <message>
        <source>%1 goes on from %2&apos;s %3, with its optimiser.</source>
        <translation>%1 从 %2 的 %3 继续训练，并沿用其优化器。</translation>
    </message>
    <message>
        <source>Write hf://OWNER/NAME/FILE, or hf://OWNER/NAME@REVISION/FILE.</source>
        <translation>请写成 hf://OWNER/NAME/FILE 或 hf://OWNER/NAME@REVISION/FILE。</translation>
    </message>
    <message>
        <source>SHARPBOX_OFFLINE is set.</source>
        <translation>已设置 SHARPBOX_OFFLINE。</translation>
    </message>
    <message>
        <source>Remove that variable.</source>
        <translation>请删除该环境变量。</translation>
    </message>
    <message>
        <source>Check the address, and whether the network wants a login.</source>
        <translation>请检查地址，以及网络是否需要登录。</translation>
    </message>
    <message>
        <source>It has the wrong %1 checksum, so it was damaged or changed.</source>
        <translation>它的 %1 校验和不符，文件已损坏或被改动。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
    <message>
        <source>%1 Or fetch the file another way, and save it as %2, or as %3 in a folder that SHARPBOX_WEIGHTS names.</source>
        <translation>%1也可以用其他方式获取该文件，保存为 %2，或以 %3 为名放入 SHARPBOX_WEIGHTS 指定的文件夹。</translation>
    </message>
    <message>
        <source>%1 Preferences can name a mirror.</source>
        <translation>%1可以在“首选项”中指定镜像。</translation>
    </message>
    <message>
        <source>It cannot be written to %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>Free some disk space.</source>
        <translation>请释放一些磁盘空间。</translation>
    </message>
    <message>
        <source>The server leads on to an address that is not secure.</source>
        <translation>服务器转向了一个不安全的地址。</translation>
    </message>
    <message>
        <source>Use another address.</source>
        <translation>请改用其他地址。</translation>
    </message>
    <message>
        <source>The server has no such file (%1).</source>
        <translation>服务器上没有此文件（%1）。</translation>
    </message>
    <message>
        <source>Check the address.</source>
        <translation>请检查地址。</translation>
    </message>
    <message>
        <source>The server refuses it (%1).</source>
        <translation>服务器拒绝了请求（%1）。</translation>
    </message>
    <message>
        <source>Check the address. A private model on Hugging Face needs HF_TOKEN.</source>
        <translation>请检查地址。Hugging Face 上的私有模型需要设置 HF_TOKEN。</translation>
    </message>
    <message>
        <source>The server is busy or broken (%1).</source>
        <translation>服务器繁忙或出现故障（%1）。</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>请稍后重试。</translation>
    </message>
    <message>
        <source>Check the network and the proxy.</source>
        <translation>请检查网络和代理。</translation>
    </message>
    <message>
        <source>%1 is not a matrix of doubles.</source>
        <translation>%1 不是双精度矩阵。</translation>
    </message>
    <message>
        <source>Check that it is the right model, and export it for any input size.</source>
        <translation>请确认模型无误，并以任意输入尺寸重新导出。</translation>
    </message>
    <message>
        <source>Excluded: it is neither trained on nor scored. Right-click its thumbnail to include it again.</source>
        <translation>已排除：不参与训练和评分。右键点击缩略图可以重新加入。</translation>
    </message>
    <message>
        <source>Crops written: %1. Boxes without a text: %2.</source>
        <translation>已写出裁剪图：%1。没有文字的文本框：%2。</translation>
    </message>
    <message>
        <source>Another program changed these labels, so they were read again. Your edits are kept.</source>
        <translation>另一个程序修改了这些标注，因此已重新读取。你的修改仍然保留。</translation>
    </message>
    <message>
        <source>This image could not be read.</source>
        <translation>无法读取这张图像。</translation>
    </message>
    <message>
        <source>All %1 checks passed.</source>
        <translation>全部 %1 项检查均已通过。</translation>
    </message>
    <message>
        <source>%1 of %2 checks failed.</source>
        <translation>%2 项检查中有 %1 项未通过。</translation>
    </message>
    <message>
        <source>Save the report, and send it with your description of the fault.</source>
        <translation>请保存报告，并与故障描述一起发送。</translation>
    </message>
    <message>
        <source>These weights are of another network than the one in the settings.</source>
        <translation>这份权重的网络与设置中的网络不同。</translation>
    </message>
    <message>
        <source>Choose the file again to take its network, or empty this field.</source>
        <translation>重新选择该文件即可采用它的网络，或清空此项。</translation>
    </message>
    <message>
        <source>The run could not be moved to the bin: %1</source>
        <translation>无法把这次训练移到回收站：%1</translation>
    </message>
    <message>
        <source>Network drives have no bin. Delete the folder yourself.</source>
        <translation>网络驱动器没有回收站。请自行删除该文件夹。</translation>
    </message>
    <message>
        <source>%1 (set %2)</source>
        <translation>%1（验证集 %2）</translation>
    </message>
    <message>
        <source>Best weights</source>
        <translation>最佳权重</translation>
    </message>
    <message>
        <source>Latest weights</source>
        <translation>最新权重</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Epoch %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>This file exists already, and would be lost.</source>
        <translation>此文件已存在，其内容将会丢失。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Correct the path or the folder, or remove the line.</source>
        <translation>请改正路径或文件夹，或删除此行。</translation>
    </message>
    <message>
        <source>This image is %1x%2, which is not 1/%3 of its sharp partner&apos;s %4x%5.</source>
        <translation>此图像为 %1x%2，不是对应高清图像（%4x%5）的 1/%3。</translation>
    </message>
    <message>
        <source>Check the scale and the two folders, or remove the pair.</source>
        <translation>请检查倍率和两个文件夹，或删除这对图像。</translation>
    </message>
    <message>
        <source>The image has become smaller than the crop.</source>
        <translation>图像变得比裁剪尺寸还小。</translation>
    </message>
    <message>
        <source>Restore it.</source>
        <translation>请恢复它。</translation>
    </message>
    <message>
        <source>Training does not use this image.</source>
        <translation>训练不会使用这张图像。</translation>
    </message>
    <message>
        <source>Crop of %1 at %2, %3.</source>
        <translation>在 %2, %3 处裁剪，边长 %1。</translation>
    </message>
    <message>
        <source>Transposed.</source>
        <translation>已转置。</translation>
    </message>
    <message>
        <source>A small network that trains in about ten minutes, even without a graphics card.</source>
        <translation>小网络，即使没有显卡，约十分钟也能训练完。</translation>
    </message>
    <message>
        <source>Small data set</source>
        <translation>小数据集</translation>
    </message>
    <message>
        <source>The RRDB for under 10,000 images: a long warm-up, and 100,000 steps.</source>
        <translation>适用于 1 万张以下图像的 RRDB：较长的预热，训练 10 万步。</translation>
    </message>
    <message>
        <source>Two stages</source>
        <translation>两阶段</translation>
    </message>
    <message>
        <source>The RRDB learns PSNR first, and then detail as a GAN, from its best weights.</source>
        <translation>RRDB 先以 PSNR 为目标训练，再从最佳权重开始用 GAN 学习细节。</translation>
    </message>
    <message>
        <source>Fewer artefacts</source>
        <translation>减少伪影</translation>
    </message>
    <message>
        <source>A GAN that stays close to the pixels. It is best started from a trained model.</source>
        <translation>更贴近原始像素的 GAN。最好从训练好的模型开始。</translation>
    </message>
    <message>
        <source>Real-ESRGAN</source>
        <translation>Real-ESRGAN</translation>
    </message>
    <message>
        <source>Fine-tunes a published model, which is downloaded, for blurred and noisy pictures.</source>
        <translation>微调已发布的模型（自动下载），适合模糊和有噪声的图片。</translation>
    </message>
    <message>
        <source>Create the project without them, then set Start from and Activation in its settings.</source>
        <translation>请先不带这些权重创建项目，再在设置中填写“起始权重”和“激活函数”。</translation>
    </message>
    <message>
        <source>It can upscale, but to fine-tune use another model.</source>
        <translation>它可以用来放大图像，但微调请使用其他模型。</translation>
    </message>
    <message>
        <source>The starting weights are for colour.</source>
        <translation>起始权重是用于彩色图像的。</translation>
    </message>
    <message>
        <source>Turn this off. Grey images can train a colour network too.</source>
        <translation>请关闭此项。灰度图像也可以训练彩色网络。</translation>
    </message>
    <message>
        <source>Optional: matching low-resolution images. Otherwise they are made by shrinking.</source>
        <translation>可选：对应的低分辨率图像。留空则通过缩小生成。</translation>
    </message>
    <message>
        <source>Validation images</source>
        <translation>验证图像</translation>
    </message>
    <message>
        <source>Optional: their low-resolution partners.</source>
        <translation>可选：对应的低分辨率图像。</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>倍率</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>Train on one channel, as for medical images. 16 bits are always kept.</source>
        <translation>以单通道训练，例如医学图像。16 位数据总会保留。</translation>
    </message>
    <message>
        <source>Published model</source>
        <translation>已发布的模型</translation>
    </message>
    <message>
        <source>Optional: a model or a run to fine-tune. Its network replaces the preset&apos;s.</source>
        <translation>可选：要微调的模型或训练。其网络会取代预设的网络。</translation>
    </message>
    <message>
        <source>Choose another scale or preset.</source>
        <translation>请选择其他倍率或预设。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Names the run&apos;s folder, under experiments.</source>
        <translation>experiments 下训练文件夹的名称。</translation>
    </message>
    <message>
        <source>Model type</source>
        <translation>模型类型</translation>
    </message>
    <message>
        <source>The GAN models add a discriminator. The Real models make their own degraded inputs.</source>
        <translation>GAN 模型会增加判别器。Real 系列模型会自行生成退化的输入。</translation>
    </message>
    <message>
        <source>How many times larger the output is. The network&apos;s own scale must agree.</source>
        <translation>输出放大的倍数。必须与网络自身的倍率一致。</translation>
    </message>
    <message>
        <source>A .pth or safetensors file to fine-tune, or its URL. Leave it empty to start from random weights.</source>
        <translation>要微调的 .pth 或 safetensors 文件，或其 URL。留空则从随机权重开始。</translation>
    </message>
    <message>
        <source>Which weights in that file: params or params_ema.</source>
        <translation>使用该文件中的哪一组权重：params 或 params_ema。</translation>
    </message>
    <message>
        <source>Resume state</source>
        <translation>续训状态</translation>
    </message>
    <message>
        <source>Runs folder</source>
        <translation>训练根文件夹</translation>
    </message>
    <message>
        <source>Where run folders are made.</source>
        <translation>各训练文件夹的创建位置。</translation>
    </message>
    <message>
        <source>Remove it: a state always restores the network.</source>
        <translation>请删除它：状态总会恢复网络。</translation>
    </message>
    <message>
        <source>Use sharpbox upscale to write results.</source>
        <translation>请用 sharpbox upscale 输出结果。</translation>
    </message>
    <message>
        <source>What the log and the charts call this set.</source>
        <translation>此数据集在日志和图表中的名称。</translation>
    </message>
    <message>
        <source>The folder of high-resolution images.</source>
        <translation>高分辨率图像所在的文件夹。</translation>
    </message>
    <message>
        <source>The folder of matching low-resolution images. Leave it empty to have them made by bicubic shrinking.</source>
        <translation>对应的低分辨率图像所在的文件夹。留空则用双三次缩小生成。</translation>
    </message>
    <message>
        <source>Name pattern</source>
        <translation>命名模式</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储方式</translation>
    </message>
    <message>
        <source>Plain image files. LMDB is not read.</source>
        <translation>普通图像文件。不读取 LMDB。</translation>
    </message>
    <message>
        <source>List of images</source>
        <translation>图像列表</translation>
    </message>
    <message>
        <source>Remove it to train on RGB from 0 to 1.</source>
        <translation>删除它即可用 0 到 1 的 RGB 训练。</translation>
    </message>
    <message>
        <source>Mirror</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Mirror half of the crops.</source>
        <translation>对一半的裁剪块做镜像。</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Turn crops by right angles.</source>
        <translation>按直角旋转裁剪块。</translation>
    </message>
    <message>
        <source>Enlarge ratio</source>
        <translation>扩充倍数</translation>
    </message>
    <message>
        <source>How often each image occurs in one shuffled epoch.</source>
        <translation>每张图像在打乱的一轮中出现的次数。</translation>
    </message>
    <message>
        <source>Training images are always shuffled.</source>
        <translation>训练图像总会打乱顺序。</translation>
    </message>
    <message>
        <source>Batches are always prepared ahead, on threads.</source>
        <translation>批数据总是由线程提前准备。</translation>
    </message>
    <message>
        <source>Test sets are not used in training.</source>
        <translation>训练不使用测试集。</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块数</translation>
    </message>
    <message>
        <source>Channels that each layer of a dense block adds.</source>
        <translation>密集块中每层增加的通道数。</translation>
    </message>
    <message>
        <source>Network scale</source>
        <translation>网络倍率</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积层数</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>激活函数</translation>
    </message>
    <message>
        <source>Other tools recognise only prelu from the weights.</source>
        <translation>其他工具只能从权重中识别出 prelu。</translation>
    </message>
    <message>
        <source>Channels in</source>
        <translation>输入通道</translation>
    </message>
    <message>
        <source>1 trains on grey images.</source>
        <translation>设为 1 则用灰度图像训练。</translation>
    </message>
    <message>
        <source>Channels out</source>
        <translation>输出通道</translation>
    </message>
    <message>
        <source>The same as go in.</source>
        <translation>与输入相同。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>EMA decay</source>
        <translation>EMA 衰减</translation>
    </message>
    <message>
        <source>Validation uses a moving average of the weights over about 1 / (1 - decay) steps. 0 turns it off.</source>
        <translation>验证使用约 1 / (1 - 衰减) 步内权重的滑动平均。0 表示关闭。</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Loss weight</source>
        <translation>损失权重</translation>
    </message>
    <message>
        <source>Multiplies the loss.</source>
        <translation>损失的系数。</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>归约方式</translation>
    </message>
    <message>
        <source>Whether the pixels&apos; losses are averaged or added.</source>
        <translation>各像素的损失是取平均还是求和。</translation>
    </message>
    <message>
        <source>Charbonnier epsilon</source>
        <translation>Charbonnier epsilon</translation>
    </message>
    <message>
        <source>Is added under the square root.</source>
        <translation>加在根号内。</translation>
    </message>
    <message>
        <source>Next stage</source>
        <translation>下一阶段</translation>
    </message>
    <message>
        <source>A config to train once this run has finished.</source>
        <translation>这次训练完成后接着训练的配置。</translation>
    </message>
    <message>
        <source>How the learning rate falls.</source>
        <translation>学习率下降的方式。</translation>
    </message>
    <message>
        <source>Milestones</source>
        <translation>下降节点</translation>
    </message>
    <message>
        <source>The steps after which the rate drops.</source>
        <translation>学习率在这些步之后下降。</translation>
    </message>
    <message>
        <source>Gamma</source>
        <translation>Gamma</translation>
    </message>
    <message>
        <source>Multiplies the rate at each milestone.</source>
        <translation>每个节点处学习率乘以此值。</translation>
    </message>
    <message>
        <source>Restarts</source>
        <translation>重启节点</translation>
    </message>
    <message>
        <source>The steps after which the rate starts again.</source>
        <translation>学习率在这些步之后重新开始。</translation>
    </message>
    <message>
        <source>Periods</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>The length of each cosine. Together they should make up the run.</source>
        <translation>每个余弦周期的长度。总和应等于训练的长度。</translation>
    </message>
    <message>
        <source>Restart weights</source>
        <translation>重启权重</translation>
    </message>
    <message>
        <source>The share of the rate that each period or restart begins with.</source>
        <translation>每个周期或每次重启开始时学习率的比例。</translation>
    </message>
    <message>
        <source>Lowest rate</source>
        <translation>最低学习率</translation>
    </message>
    <message>
        <source>The rate at the end of a period.</source>
        <translation>周期结束时的学习率。</translation>
    </message>
    <message>
        <source>Warm-up steps</source>
        <translation>预热步数</translation>
    </message>
    <message>
        <source>The rate rises from 0 over these. -1 means none.</source>
        <translation>学习率在这些步内从 0 升起。-1 表示不预热。</translation>
    </message>
    <message>
        <source>In steps. A run is also validated at its end.</source>
        <translation>以步计。训练结束时也会验证。</translation>
    </message>
    <message>
        <source>Save outputs</source>
        <translation>保存输出</translation>
    </message>
    <message>
        <source>Keep every validation output, under visualization.</source>
        <translation>把每次验证的输出保存在 visualization 下。</translation>
    </message>
    <message>
        <source>Largest side</source>
        <translation>最大边长</translation>
    </message>
    <message>
        <source>Score only the middle of larger images, which is quicker. 0 scores whole images.</source>
        <translation>更大的图像只对中间部分评分，速度更快。0 表示对整张图像评分。</translation>
    </message>
    <message>
        <source>Progress is always shown.</source>
        <translation>进度总会显示。</translation>
    </message>
    <message>
        <source>It names the outputs of BasicSR&apos;s test script.</source>
        <translation>它用于命名 BasicSR 测试脚本的输出。</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>度量</translation>
    </message>
    <message>
        <source>Border</source>
        <translation>裁边</translation>
    </message>
    <message>
        <source>Pixels left out on each side. Papers use the scale.</source>
        <translation>每边不计入的像素数。论文中通常等于倍率。</translation>
    </message>
    <message>
        <source>Brightness only</source>
        <translation>仅亮度</translation>
    </message>
    <message>
        <source>Score the Y channel, as papers do. RGB gives about 2 dB less.</source>
        <translation>像论文那样只对 Y 通道评分。RGB 的结果约低 2 dB。</translation>
    </message>
    <message>
        <source>Better</source>
        <translation>更优方向</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>显卡数</translation>
    </message>
    <message>
        <source>How many GPUs train side by side. 0 trains on the CPU, and auto on all that there are.</source>
        <translation>同时训练的显卡数。0 表示用 CPU，auto 表示用全部显卡。</translation>
    </message>
    <message>
        <source>Recompute</source>
        <translation>激活重计算</translation>
    </message>
    <message>
        <source>Activation checkpointing: a step takes up to a third longer, and far less memory.</source>
        <translation>每步最多多花三分之一的时间，但内存占用大幅减少。</translation>
    </message>
    <message>
        <source>With several devices, a VGG-style discriminator normalises over all their batches.</source>
        <translation>使用多个设备时，VGG 式判别器对所有设备的批一起归一化。</translation>
    </message>
    <message>
        <source>Mixed precision with fp16, on a GPU. sharpbox.precision wins over it.</source>
        <translation>在显卡上使用 fp16 混合精度。sharpbox.precision 优先于此项。</translation>
    </message>
    <message>
        <source>O0 turns it off. O2 is run as O1, which keeps the weights in 32 bits.</source>
        <translation>O0 表示关闭。O2 按 O1 运行，权重保持 32 位。</translation>
    </message>
    <message>
        <source>Replicas need no such search.</source>
        <translation>副本不需要这种查找。</translation>
    </message>
    <message>
        <source>Save every</source>
        <translation>保存间隔</translation>
    </message>
    <message>
        <source>In steps. A run is also saved when it stops or ends.</source>
        <translation>以步计。训练停止或结束时也会保存。</translation>
    </message>
    <message>
        <source>Also write event files, under tb_logger/&lt;name&gt;.</source>
        <translation>同时写入事件文件，位于 tb_logger/&lt;name&gt; 下。</translation>
    </message>
    <message>
        <source>Nothing is sent to Weights &amp; Biases.</source>
        <translation>不会向 Weights &amp; Biases 发送任何内容。</translation>
    </message>
    <message>
        <source>This image and its target differ in size (%1x%2 and %3x%4), and one seems trimmed at the left or the top.</source>
        <translation>此图像与目标图像的尺寸不同（%1x%2 和 %3x%4），且其中一张的左侧或顶部似乎被裁过。</translation>
    </message>
    <message>
        <source>Trim both alike, or make the result at the full size.</source>
        <translation>请以相同方式裁剪两者，或生成完整尺寸的结果。</translation>
    </message>
    <message>
        <source>This image is %1x%2, but its target is %3x%4.</source>
        <translation>此图像为 %1x%2，而其目标为 %3x%4。</translation>
    </message>
    <message>
        <source>This image is too small to score with a border of %1.</source>
        <translation>此图像太小，无法在裁边 %1 后评分。</translation>
    </message>
    <message>
        <source>Lower the border, or remove the image.</source>
        <translation>请减小裁边宽度，或删除该图像。</translation>
    </message>
    <message>
        <source>Cut at the right and the bottom to its output&apos;s size.</source>
        <translation>已在右侧和底部裁到与输出相同的尺寸。</translation>
    </message>
    <message>
        <source>Not cut: it is %1x%2, and a patch is %3.</source>
        <translation>未切分：尺寸为 %1x%2，而图块为 %3。</translation>
    </message>
    <message>
        <source>Use a smaller patch to include it.</source>
        <translation>使用更小的图块即可包含它。</translation>
    </message>
    <message>
        <source>A patch of %1 does not divide by the scale, %2.</source>
        <translation>图块尺寸 %1 不能被倍率 %2 整除。</translation>
    </message>
    <message>
        <source>Use %1, for example.</source>
        <translation>例如使用 %1。</translation>
    </message>
    <message>
        <source>Natural</source>
        <translation>自然图像</translation>
    </message>
    <message>
        <source>Medical</source>
        <translation>医学图像</translation>
    </message>
    <message>
        <source>Anime</source>
        <translation>动漫</translation>
    </message>
    <message>
        <source>None of the %1 images is as large as a patch of %2.</source>
        <translation>%1 张图像都小于图块尺寸 %2。</translation>
    </message>
    <message>
        <source>Use a smaller patch.</source>
        <translation>请使用更小的图块。</translation>
    </message>
    <message>
        <source>%1 images cannot go into one file.</source>
        <translation>%1 张图像无法写入一个文件。</translation>
    </message>
    <message>
        <source>Name a folder for the results.</source>
        <translation>请指定存放结果的文件夹。</translation>
    </message>
    <message>
        <source>The result would replace this input.</source>
        <translation>结果会覆盖此输入。</translation>
    </message>
    <message>
        <source>Name another place for the results.</source>
        <translation>请为结果指定其他位置。</translation>
    </message>
    <message>
        <source>Only a scale&apos;s remainder may be missing, at the right and the bottom. Check the scale, and that the outputs come first in the command.</source>
        <translation>只允许在右侧和底部缺少不能被倍数整除的余量。请检查倍数，并确认命令中先写的是输出。</translation>
    </message>
    <message>
        <source>This folder holds other files, and the patches need one of their own.</source>
        <translation>此文件夹中有其他文件，而图块需要单独的文件夹。</translation>
    </message>
    <message>
        <source>This folder holds a cut of other images, or with other settings. They are on the first line of its slice.jsonl.</source>
        <translation>此文件夹中的切分结果来自其他图像或其他设置。详见其中 slice.jsonl 的第一行。</translation>
    </message>
    <message>
        <source>This folder holds a cut of other images: its %1 was another picture.</source>
        <translation>此文件夹中的切分结果来自其他图像：当时的 %1 是另一张图。</translation>
    </message>
    <message>
        <source>This folder holds a cut of other images.</source>
        <translation>此文件夹中的切分结果来自其他图像。</translation>
    </message>
    <message>
        <source>This image and %1 would both be saved as %2.</source>
        <translation>此图像和 %1 都会保存为 %2。</translation>
    </message>
    <message>
        <source>Rename one of them.</source>
        <translation>请重命名其中一个。</translation>
    </message>
    <message>
        <source>Stopped before this image.</source>
        <translation>已在处理此图像之前停止。</translation>
    </message>
    <message>
        <source>The result would have more than %1 pixels, which is the limit.</source>
        <translation>结果将超过 %1 像素的上限。</translation>
    </message>
    <message>
        <source>%1, %2, border %3</source>
        <translation>%1，%2，裁边 %3</translation>
    </message>
    <message>
        <source>This file holds no network weights.</source>
        <translation>此文件中没有网络权重。</translation>
    </message>
    <message>
        <source>Choose a generator&apos;s file, such as net_g_latest.pth.</source>
        <translation>请选择生成器文件，例如 net_g_latest.pth。</translation>
    </message>
    <message>
        <source>It looks like a discriminator. Use the net_g file.</source>
        <translation>它看起来是判别器。请使用 net_g 文件。</translation>
    </message>
    <message>
        <source>For a text detector, use sharpbox detect or eval.</source>
        <translation>文本检测器请使用 sharpbox detect 或 eval。</translation>
    </message>
    <message>
        <source>These weights are not of a supported network. Their first tensor is %1.</source>
        <translation>这些权重不属于受支持的网络。第一个张量是 %1。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1 does not name a file.</source>
        <translation>%1 没有指向文件。</translation>
    </message>
    <message>
        <source>%1 could not be downloaded. %2</source>
        <translation>无法下载 %1。%2</translation>
    </message>
    <message>
        <source>%1 HF_ENDPOINT can name a mirror.</source>
        <translation>%1 可以用 HF_ENDPOINT 指定镜像站。</translation>
    </message>
    <message>
        <source>This is not an ONNX model, or it is cut off.</source>
        <translation>这不是 ONNX 模型，或者文件不完整。</translation>
    </message>
    <message>
        <source>Download or export it again.</source>
        <translation>请重新下载或导出。</translation>
    </message>
    <message>
        <source>This model keeps its weights in another file.</source>
        <translation>此模型的权重保存在另一个文件中。</translation>
    </message>
    <message>
        <source>Export it as one file, without external data.</source>
        <translation>请导出为单个文件，不使用外部数据。</translation>
    </message>
    <message>
        <source>OpenCV cannot run this model on an image of %1x%2: %3</source>
        <translation>OpenCV 无法在 %1x%2 的图像上运行此模型：%3</translation>
    </message>
    <message>
        <source>This model gives an empty output.</source>
        <translation>此模型的输出为空。</translation>
    </message>
    <message>
        <source>The file holds a Python object (%1). Sharpbox reads only weights, and runs nothing from a file.</source>
        <translation>文件中含有 Python 对象（%1）。Sharpbox 只读取权重，不会运行文件中的任何内容。</translation>
    </message>
    <message>
        <source>Save the model&apos;s state dictionary alone, and use that.</source>
        <translation>请只保存模型的 state_dict，并使用该文件。</translation>
    </message>
    <message>
        <source>This file is damaged, cut off, or not a weights file.</source>
        <translation>此文件已损坏、不完整，或不是权重文件。</translation>
    </message>
    <message>
        <source>Download or copy it again.</source>
        <translation>请重新下载或复制。</translation>
    </message>
    <message>
        <source>This is an archive.</source>
        <translation>这是压缩包。</translation>
    </message>
    <message>
        <source>Unpack it, and use the weights file inside.</source>
        <translation>请解压，并使用其中的权重文件。</translation>
    </message>
    <message>
        <source>These weights are of the type %1, which is not supported.</source>
        <translation>这些权重的类型是 %1，不受支持。</translation>
    </message>
    <message>
        <source>Save them as 32-bit or 16-bit floats.</source>
        <translation>请将它们保存为 32 位或 16 位浮点数。</translation>
    </message>
    <message>
        <source>This is a Git LFS pointer, not the weights themselves.</source>
        <translation>这是 Git LFS 指针，而不是权重本身。</translation>
    </message>
    <message>
        <source>Run &quot;git lfs pull&quot;, or download the file from its page.</source>
        <translation>请运行“git lfs pull”，或从其页面下载该文件。</translation>
    </message>
    <message>
        <source>The name&apos;s ending is not a format of weights.</source>
        <translation>该扩展名不是权重格式。</translation>
    </message>
    <message>
        <source>End it in .pth, .safetensors or .pdparams.</source>
        <translation>请使用 .pth、.safetensors 或 .pdparams。</translation>
    </message>
    <message>
        <source>The file does not read back as it was written.</source>
        <translation>读回的文件与写入的内容不一致。</translation>
    </message>
    <message>
        <source>Check the disk, and try again.</source>
        <translation>请检查磁盘后重试。</translation>
    </message>
    <message>
        <source>The model is ready. Now choose the images.</source>
        <translation>模型已就绪。现在请选择图像。</translation>
    </message>
    <message>
        <source>The language changes when the window is next opened.</source>
        <translation>语言将在下次打开窗口时生效。</translation>
    </message>
    <message>
        <source>Project folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>The config and the runs go here. Your images stay where they are.</source>
        <translation>配置和训练结果保存在这里。你的图像仍留在原处。</translation>
    </message>
    <message>
        <source>Nothing is wrong.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>This run ended without saying why.</source>
        <translation>这次训练意外中断，原因不明。</translation>
    </message>
    <message>
        <source>Resume goes on from step %1.</source>
        <translation>“继续训练”将从第 %1 步开始。</translation>
    </message>
    <message>
        <source>The run will be written to %1.</source>
        <translation>训练结果将写入 %1。</translation>
    </message>
    <message>
        <source>Another program has changed this config since it was opened. Its changes would be lost.</source>
        <translation>此配置打开后已被其他程序修改，那些修改将会丢失。</translation>
    </message>
    <message>
        <source>A newer Sharpbox wrote the queue.</source>
        <translation>队列由更新版本的 Sharpbox 写入。</translation>
    </message>
    <message>
        <source>The queue&apos;s file is damaged.</source>
        <translation>队列文件已损坏。</translation>
    </message>
    <message>
        <source>Remove it, and queue the runs again.</source>
        <translation>请删除它，然后重新排队。</translation>
    </message>
    <message>
        <source>Another Sharpbox window has the queue.</source>
        <translation>队列正由另一个 Sharpbox 窗口使用。</translation>
    </message>
    <message>
        <source>Use that window, or close it.</source>
        <translation>请使用那个窗口，或将其关闭。</translation>
    </message>
    <message>
        <source>Stopped before training began.</source>
        <translation>已在训练开始前停止。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>%1, on training images</source>
        <translation>%1，基于训练图像</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::BlindDialog</name>
    <message>
        <source>Blind test</source>
        <translation>盲测</translation>
    </message>
    <message>
        <source>Left is better (1)</source>
        <translation>左边更好 (1)</translation>
    </message>
    <message>
        <source>No difference (0)</source>
        <translation>没有区别 (0)</translation>
    </message>
    <message>
        <source>Right is better (2)</source>
        <translation>右边更好 (2)</translation>
    </message>
    <message>
        <source>Which looks better? The sides change at random. Picks so far: %L1.</source>
        <translation>哪个更好看？左右位置随机变化。已选择：%L1 次。</translation>
    </message>
    <message>
        <source>%1. %2. No difference: %3.</source>
        <translation>%1。%2。没有区别：%3。</translation>
    </message>
    <message>
        <source>That is a clear preference: luck would give it less than one time in twenty.</source>
        <translation>偏好很明显：纯属巧合的概率不到二十分之一。</translation>
    </message>
    <message>
        <source>That could be luck. Twenty picks or more tell better.</source>
        <translation>这可能是巧合。选择二十次以上更可靠。</translation>
    </message>
    <message>
        <source>Show the result</source>
        <translation>显示结果</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ChartPanel</name>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Hide outliers</source>
        <translation>隐藏离群值</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation>跟随最新</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ComparePage</name>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Compare upscalers by eye</source>
        <translation>用肉眼对比超分模型</translation>
    </message>
    <message>
        <source>Open a super-resolution project, or choose or drop some images. Up to four panes then show the input, bicubic, the ground truth, any checkpoint, another model or another tool&apos;s results.</source>
        <translation>打开超分辨率项目，或选择、拖入一些图像。最多四个窗格可以显示输入、双三次插值、真值、任意检查点、其他模型或其他工具的结果。</translation>
    </message>
    <message>
        <source>Pick the better of the first two models on random crops, without knowing which is which</source>
        <translation>在不知道哪个是哪个的情况下，从随机裁剪中选出前两个模型里更好的一个</translation>
    </message>
    <message>
        <source>The validation set</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose an image…</source>
        <translation>选择图像…</translation>
    </message>
    <message>
        <source>Images (*.png *.jpg *.jpeg *.bmp *.tif *.tiff *.webp)</source>
        <translation>图像 (*.png *.jpg *.jpeg *.bmp *.tif *.tiff *.webp)</translation>
    </message>
    <message>
        <source>How to use these images</source>
        <translation>这些图像的用法</translation>
    </message>
    <message>
        <source>They are HR originals, ×%1</source>
        <translation>作为 HR 原图，×%1</translation>
    </message>
    <message>
        <source>They are LR inputs, ×%1</source>
        <translation>作为 LR 输入，×%1</translation>
    </message>
    <message>
        <source>Upscale a folder…</source>
        <translation>放大文件夹…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Enlarge a folder of images</source>
        <translation>放大整个文件夹的图像</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>The view, as PNG…</source>
        <translation>当前视图，PNG…</translation>
    </message>
    <message>
        <source>The table, as CSV…</source>
        <translation>表格，CSV…</translation>
    </message>
    <message>
        <source>%1, lower is better</source>
        <translation>%1，越低越好</translation>
    </message>
    <message>
        <source>Scores of each image</source>
        <translation>每张图像的分数</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>分数</translation>
    </message>
    <message>
        <source>%1 on Y</source>
        <translation>Y 通道的 %1</translation>
    </message>
    <message>
        <source>%1 on RGB</source>
        <translation>RGB 的 %1</translation>
    </message>
    <message>
        <source>On training images</source>
        <translation>基于训练图像</translation>
    </message>
    <message>
        <source>Blind test…</source>
        <translation>盲测…</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ComparePanel</name>
    <message>
        <source>Picture of pane %1</source>
        <translation>窗格 %1 的画面</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Wipe</source>
        <translation>卷帘</translation>
    </message>
    <message>
        <source>Flicker</source>
        <translation>闪烁</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Comma and full stop move the line.</source>
        <translation>按逗号键和句号键可移动分割线。</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>增益</translation>
    </message>
    <message>
        <source>The pane to show</source>
        <translation>要显示的窗格</translation>
    </message>
    <message>
        <source>The pane to compare it with</source>
        <translation>与之对比的窗格</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>处理中…</translation>
    </message>
    <message>
        <source>Working… The previous model is still shown.</source>
        <translation>处理中… 当前显示的仍是上一个模型。</translation>
    </message>
    <message>
        <source>In view: %1</source>
        <translation>视野内：%1</translation>
    </message>
    <message>
        <source>Waiting for both images</source>
        <translation>正在等待两张图像</translation>
    </message>
    <message>
        <source>Signed</source>
        <translation>带符号</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::CompareScores</name>
    <message>
        <source>%1, border %2</source>
        <translation>%1，裁边 %2</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Pane
Mean</source>
        <translation>窗格
平均</translation>
    </message>
    <message>
        <source>Pane %1, mean %2</source>
        <translation>窗格 %1，平均 %2</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::DataPage</name>
    <message>
        <source>Data set</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Repair…</source>
        <translation>修复…</translation>
    </message>
    <message>
        <source>Train on this</source>
        <translation>用它训练</translation>
    </message>
    <message>
        <source>Look at your data before you train on it</source>
        <translation>训练之前，先看看数据</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Labels and configs (*.txt *.yml *.yaml)</source>
        <translation>标注和配置 (*.txt *.yml *.yaml)</translation>
    </message>
    <message>
        <source>Open a project, or choose or drop a folder of images, a folder with HR and LR, a video, a PPOCRLabel folder, ICDAR&apos;s gt files or a label file. Every image is read, and every problem is listed with its fix.</source>
        <translation>打开项目，或者选择或拖入图像文件夹、含 HR 和 LR 的文件夹、视频、PPOCRLabel 文件夹、ICDAR 的 gt 文件或标注文件。每张图像都会被读取，每个问题都会连同解决办法一起列出。</translation>
    </message>
    <message>
        <source>This project&apos;s data</source>
        <translation>本项目的数据</translation>
    </message>
    <message>
        <source>Choose a video…</source>
        <translation>选择视频…</translation>
    </message>
    <message>
        <source>Videos (*.mp4 *.m4v *.mkv *.webm *.mov *.avi *.mpg *.mpeg *.m2v *.vob *.ts *.m2ts *.mts *.flv *.wmv *.ogv)</source>
        <translation>视频 (*.mp4 *.m4v *.mkv *.webm *.mov *.avi *.mpg *.mpeg *.m2v *.vob *.ts *.m2ts *.mts *.flv *.wmv *.ogv)</translation>
    </message>
    <message>
        <source>Cut large images and videos into HR and LR patches</source>
        <translation>把大图和视频切成 HR 和 LR 图块</translation>
    </message>
    <message>
        <source>Write a corrected copy of the data. You see the changes first.</source>
        <translation>写出一份改正后的数据副本。写入前可以先查看改动。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>解决办法</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>No problems were found.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>No problems so far.</source>
        <translation>暂未发现问题。</translation>
    </message>
    <message>
        <source>Exclude from the project</source>
        <translation>从项目中排除</translation>
    </message>
    <message>
        <source>Include again</source>
        <translation>重新加入</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Copy path</source>
        <translation>复制路径</translation>
    </message>
    <message>
        <source>Listing…</source>
        <translation>正在列出…</translation>
    </message>
    <message>
        <source>Checking %L1 of %L2</source>
        <translation>正在检查 %L1 / %L2</translation>
    </message>
    <message>
        <source>The check was stopped.</source>
        <translation>检查已停止。</translation>
    </message>
    <message>
        <source>Usable: %L1 of %L2. Errors: %L3. Warnings: %L4.</source>
        <translation>可用：%L1 / %L2。错误：%L3。警告：%L4。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Cut into patches…</source>
        <translation>切成图块…</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::DevicePicker</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Automatic device</source>
        <translation>自动选择设备</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message numerus="yes">
        <source>%n GPUs</source>
        <translation>
            <numerusform>%n 块显卡</numerusform>
        </translation>
    </message>
    <message>
        <source>No GPU was found. The System page says why.</source>
        <translation>未找到显卡。原因见“系统”页。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::EncodingPicker</name>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>How to read the text files that are not Unicode</source>
        <translation>如何读取不是 Unicode 的文本文件</translation>
    </message>
    <message>
        <source>Encoding: detect</source>
        <translation>编码：自动检测</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ExportPage</name>
    <message>
        <source>There is no model to export yet</source>
        <translation>还没有可导出的模型</translation>
    </message>
    <message>
        <source>Train the project first, or choose a model file above.</source>
        <translation>请先训练项目，或在上方选择模型文件。</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Models (*.pth *.pt *.safetensors *.pdparams *.onnx)</source>
        <translation>模型 (*.pth *.pt *.safetensors *.pdparams *.onnx)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>No blending</source>
        <translation>不融合</translation>
    </message>
    <message>
        <source>Models (*.pth *.pt *.safetensors)</source>
        <translation>模型 (*.pth *.pt *.safetensors)</translation>
    </message>
    <message>
        <source>Mix in another model of the same network, such as the one that a GAN started from</source>
        <translation>融合同一网络的另一个模型，例如 GAN 的起始模型</translation>
    </message>
    <message>
        <source>Weight of the other model</source>
        <translation>另一个模型所占的比例</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>保存为</translation>
    </message>
    <message>
        <source>Export into</source>
        <translation>导出到</translation>
    </message>
    <message>
        <source>Where will the model run?</source>
        <translation>模型将在哪里运行？</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>The model is exported</source>
        <translation>模型已导出</translation>
    </message>
    <message>
        <source>Code to copy</source>
        <translation>供复制的代码</translation>
    </message>
    <message>
        <source>What to do there</source>
        <translation>如何使用</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>This tool takes a folder.</source>
        <translation>这个工具需要一个文件夹。</translation>
    </message>
    <message>
        <source>This tool takes a %1 file.</source>
        <translation>这个工具需要 %1 文件。</translation>
    </message>
    <message>
        <source>Type a full path, or browse.</source>
        <translation>请输入完整路径，或点击浏览。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Blend with</source>
        <translation>融合对象</translation>
    </message>
    <message>
        <source>Compare it</source>
        <translation>对比它</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::HistogramChart</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Left and Right show the samples of one bar.</source>
        <translation>按左、右方向键可只显示某一柱中的样本。</translation>
    </message>
    <message>
        <source>What to count</source>
        <translation>统计内容</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ImageRanking</name>
    <message>
        <source>Images, worst first</source>
        <translation>图像，最差的在前</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ImageRankingModel</name>
    <message>
        <source>Hits %L1, misses %L2, false alarms %L3</source>
        <translation>命中 %L1，漏检 %L2，误检 %L3</translation>
    </message>
    <message>
        <source>Misses and false alarms</source>
        <translation>漏检与误检</translation>
    </message>
    <message>
        <source>Change from the pinned setting</source>
        <translation>相对于已固定设置的变化</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ImageView</name>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>%1, %2: RGB %3 %4 %5</source>
        <translation>%1, %2：RGB %3 %4 %5</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::JobDialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>&quot;%1&quot; needs a full path. Type one, or browse.</source>
        <translation>“%1”需要完整路径。请输入或点击浏览。</translation>
    </message>
    <message>
        <source>Use in this project</source>
        <translation>用于本项目</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::LabelCanvas</name>
    <message>
        <source>The image with its boxes</source>
        <translation>图像及其文本框</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::LabelEditor</name>
    <message>
        <source>(no text)</source>
        <translation>（无文字）</translation>
    </message>
    <message>
        <source>Rectangle</source>
        <translation>矩形</translation>
    </message>
    <message>
        <source>Polygon</source>
        <translation>多边形</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Don&apos;t care</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>识别</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>The box&apos;s text</source>
        <translation>文本框的文字</translation>
    </message>
    <message>
        <source>Boxes</source>
        <translation>文本框</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一张</translation>
    </message>
    <message>
        <source>Press W and drag to draw a box. Confirm an image without boxes if it has no text.</source>
        <translation>按 W 后拖动即可画框。图像中没有文字时，直接确认即可。</translation>
    </message>
    <message>
        <source>Not confirmed, so not trained on. Correct the boxes, orange ones first, and press End.</source>
        <translation>尚未确认，不会用于训练。请修正文本框（先看橙色的），然后按 End。</translation>
    </message>
    <message>
        <source>Confirmed. Every change is saved at once.</source>
        <translation>已确认。每次修改都会立即保存。</translation>
    </message>
    <message>
        <source>Drag over the text. Esc goes back.</source>
        <translation>在文字上拖动。按 Esc 返回。</translation>
    </message>
    <message>
        <source>Click each corner, clockwise from the top left. Enter or a double-click ends it.</source>
        <translation>从左上角起顺时针单击各个角点。按 Enter 或双击结束。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::LabelList</name>
    <message>
        <source>No labels</source>
        <translation>没有标注</translation>
    </message>
    <message>
        <source>Not confirmed</source>
        <translation>未确认</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Least sure first</source>
        <translation>最不确定的在前</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Doubtful labels (%L1)</source>
        <translation>可疑标注 (%L1)</translation>
    </message>
    <message>
        <source>The model agrees with every label.</source>
        <translation>模型与所有标注一致。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::LabelPage</name>
    <message>
        <source>Label the text in your images</source>
        <translation>标注图像中的文字</translation>
    </message>
    <message>
        <source>Choose or drop a folder of images, a PPOCRLabel folder or a label file. A model suggests boxes and texts, and you correct and confirm them. Every change is saved at once.</source>
        <translation>选择或拖入图像文件夹、PPOCRLabel 文件夹或标注文件。模型会建议文本框和文字，由你修正并确认。每次修改都会立即保存。</translation>
    </message>
    <message>
        <source>Let the models propose boxes and texts for the images that have none</source>
        <translation>让模型为没有标注的图像建议文本框和文字</translation>
    </message>
    <message>
        <source>List the confirmed labels that the detector confidently disagrees with</source>
        <translation>列出已确认但检测模型明显不认同的标注</translation>
    </message>
    <message>
        <source>Write the confirmed boxes with their texts, as a set for training PaddleOCR&apos;s recogniser</source>
        <translation>写出已确认的文本框及其文字，作为 PaddleOCR 识别模型的训练集</translation>
    </message>
    <message>
        <source>Choose an empty folder for the crops</source>
        <translation>选择用于存放裁剪图的空文件夹</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose a label file…</source>
        <translation>选择标注文件…</translation>
    </message>
    <message>
        <source>Label files (*.txt)</source>
        <translation>标注文件 (*.txt)</translation>
    </message>
    <message>
        <source>This project&apos;s model</source>
        <translation>本项目的模型</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Detectors (*.pdparams *.onnx)</source>
        <translation>检测模型 (*.pdparams *.onnx)</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>Check the data</source>
        <translation>检查数据</translation>
    </message>
    <message>
        <source>Train on these</source>
        <translation>用这些训练</translation>
    </message>
    <message>
        <source>Confirmed: %L1 of %L2.</source>
        <translation>已确认：%L1 / %L2。</translation>
    </message>
    <message>
        <source>Not saved!</source>
        <translation>未保存！</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已保存。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Find with</source>
        <translation>检测模型</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Suggest boxes</source>
        <translation>建议文本框</translation>
    </message>
    <message>
        <source>Find doubtful labels</source>
        <translation>查找可疑标注</translation>
    </message>
    <message>
        <source>Export the crops…</source>
        <translation>导出裁剪图…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::MainWindow</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Open a run</source>
        <translation>打开训练</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>Open a config</source>
        <translation>打开配置</translation>
    </message>
    <message>
        <source>Configs (*.yml *.yaml);;All files (*)</source>
        <translation>配置 (*.yml *.yaml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>A run is under way. It will be saved, and you can resume it later.</source>
        <translation>训练正在进行。停止时会保存，之后可以继续。</translation>
    </message>
    <message>
        <source>Stop the run</source>
        <translation>停止训练</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Some edits to the labels could not be saved.</source>
        <translation>部分标注修改未能保存。</translation>
    </message>
    <message>
        <source>Close anyway</source>
        <translation>仍然关闭</translation>
    </message>
    <message>
        <source>Save your changes to the settings?</source>
        <translation>是否保存对设置的更改？</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::MemoryPanel</name>
    <message>
        <source>Finds the largest batch that fits. If that is smaller than yours, gradients are accumulated to make up for it.</source>
        <translation>找出放得下的最大批量。如果比你设置的小，会用梯度累积补足。</translation>
    </message>
    <message>
        <source>Fit to my memory</source>
        <translation>适配我的内存</translation>
    </message>
    <message>
        <source>Fit to my GPU</source>
        <translation>适配我的显卡</translation>
    </message>
    <message>
        <source>Measuring the memory with trial steps…</source>
        <translation>正在试跑以测量内存…</translation>
    </message>
    <message>
        <source>Memory is not measured while a run is under way.</source>
        <translation>训练进行期间不测量内存。</translation>
    </message>
    <message>
        <source>Memory is measured once the settings have no errors.</source>
        <translation>设置没有错误后才会测量内存。</translation>
    </message>
    <message>
        <source>RAM</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>A batch of %1, taken %2 times in a step, needs about %3. %4 has %5 free.</source>
        <translation>批大小 %1、每步累积 %2 次，约需 %3。%4可用 %5。</translation>
    </message>
    <message>
        <source>A batch of %1 needs about %2. %3 has %4 free.</source>
        <translation>批大小 %1 约需 %2。%3可用 %4。</translation>
    </message>
    <message>
        <source>That will not fit.</source>
        <translation>这样放不下。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::MetricChart</name>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::NewProjectPage</name>
    <message>
        <source>What is the model for?</source>
        <translation>模型的用途是什么？</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Choose the folder with your images, or drop it here.</source>
        <translation>请选择图像所在的文件夹，或把它拖到这里。</translation>
    </message>
    <message>
        <source>Next: check the data</source>
        <translation>下一步：检查数据</translation>
    </message>
    <message>
        <source>Start training now</source>
        <translation>立即开始训练</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::NotesDialog</name>
    <message>
        <source>Name and notes</source>
        <translation>名称和备注</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The run&apos;s folder keeps its name, so the run can still be resumed.</source>
        <translation>文件夹的名称不变，所以仍然可以续训。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::NumberSlider</name>
    <message>
        <source>Reset %1</source>
        <translation>重置 %1</translation>
    </message>
    <message>
        <source>Back to %1</source>
        <translation>恢复为 %1</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::OptionForm</name>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Fewer</source>
        <translation>收起</translation>
    </message>
    <message numerus="yes">
        <source>%n more</source>
        <translation>
            <numerusform>还有 %n 项</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::PaneGrid</name>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Found (labels dashed)</source>
        <translation>检测结果（虚线为标注）</translation>
    </message>
    <message>
        <source>Text probability</source>
        <translation>文字概率</translation>
    </message>
    <message>
        <source>Crop</source>
        <translation>裁剪块</translation>
    </message>
    <message>
        <source>Shrink map</source>
        <translation>收缩图</translation>
    </message>
    <message>
        <source>Shrink mask</source>
        <translation>收缩掩码</translation>
    </message>
    <message>
        <source>Border map</source>
        <translation>边界图</translation>
    </message>
    <message>
        <source>Border mask</source>
        <translation>边界掩码</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::PaneSources</name>
    <message>
        <source>Starting model: %1</source>
        <translation>起始模型：%1</translation>
    </message>
    <message>
        <source>Pane %1</source>
        <translation>窗格 %1</translation>
    </message>
    <message>
        <source>Blend</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>A model or an image…</source>
        <translation>模型或图像…</translation>
    </message>
    <message>
        <source>Models and images (*.pth *.pt *.safetensors *.onnx *.png *.jpg *.jpeg *.bmp *.tif *.tiff *.webp)</source>
        <translation>模型和图像 (*.pth *.pt *.safetensors *.onnx *.png *.jpg *.jpeg *.bmp *.tif *.tiff *.webp)</translation>
    </message>
    <message>
        <source>A run, or a folder of results…</source>
        <translation>训练或结果文件夹…</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Weight of the other model</source>
        <translation>另一个模型的权重</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Slide to blend pane %1 into pane %2</source>
        <translation>拖动以把窗格 %1 融合到窗格 %2</translation>
    </message>
    <message>
        <source>Checkpoint %L1 of %L2</source>
        <translation>检查点 %L1 / %L2</translation>
    </message>
    <message>
        <source>Slide to see the run&apos;s %L1 checkpoints</source>
        <translation>拖动查看这次训练的 %L1 个检查点</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::PathPicker</name>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::PreferencesPage</name>
    <message>
        <source>Preferences</source>
        <translation>首选项</translation>
    </message>
    <message>
        <source>Type a full path, or browse.</source>
        <translation>请输入完整路径，或点击浏览。</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>System language</source>
        <translation>跟随系统语言</translation>
    </message>
    <message>
        <source>The window opens again, with your project as it was.</source>
        <translation>窗口会重新打开，项目保持原样。</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>跟随系统主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Projects folder</source>
        <translation>项目存放位置</translation>
    </message>
    <message>
        <source>New projects and demos are made here. Those that exist stay where they are.</source>
        <translation>新项目和演示会建在这里。已有的项目不会移动。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>It is used wherever a project or a page has its device on automatic.</source>
        <translation>项目或页面的设备设为自动时，使用这个设备。</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Download cache</source>
        <translation>下载缓存</translation>
    </message>
    <message>
        <source>Downloaded models are kept here. After a change, they are downloaded again when they are needed.</source>
        <translation>下载的模型保存在这里。更改后，需要时会重新下载。</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>For example http://127.0.0.1:7890. If it is empty, the system&apos;s proxy is used.</source>
        <translation>例如 http://127.0.0.1:7890。留空则使用系统代理。</translation>
    </message>
    <message>
        <source>Write it as http://HOST:PORT or socks5://HOST:PORT.</source>
        <translation>请写成 http://主机:端口 或 socks5://主机:端口。</translation>
    </message>
    <message>
        <source>Hugging Face mirror</source>
        <translation>Hugging Face 镜像</translation>
    </message>
    <message>
        <source>A server to use in place of huggingface.co.</source>
        <translation>用来代替 huggingface.co 的服务器。</translation>
    </message>
    <message>
        <source>Begin the address with https://.</source>
        <translation>地址请以 https:// 开头。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::PreviewPanel</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>step %L1</source>
        <translation>第 %L1 步</translation>
    </message>
    <message>
        <source>Once training starts, the model&apos;s results on a few validation images appear here.</source>
        <translation>训练开始后，这里会显示模型在几张验证图像上的结果。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ProblemList</name>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ProblemTable</name>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ProjectGuide</name>
    <message>
        <source>When you are satisfied, export the model for the tool that will run it.</source>
        <translation>满意后，为要运行它的工具导出模型。</translation>
    </message>
    <message>
        <source>Next: export</source>
        <translation>下一步：导出</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::QueuePanel</name>
    <message>
        <source>Add configs…</source>
        <translation>添加配置…</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Configs to queue</source>
        <translation>要排队的配置</translation>
    </message>
    <message>
        <source>Configs (*.yml *.yaml);;All files (*)</source>
        <translation>配置 (*.yml *.yaml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Will resume</source>
        <translation>将继续训练</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed: %1</source>
        <translation>失败：%1</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>Stop after this run</source>
        <translation>本次训练后停止</translation>
    </message>
    <message>
        <source>Start the queue</source>
        <translation>启动队列</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Queued runs train one after another, each with its settings as they were when it was added.</source>
        <translation>排队的训练会依次进行，各自使用加入队列时的设置。</translation>
    </message>
    <message>
        <source>Add this project</source>
        <translation>添加当前项目</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ReadingStrip</name>
    <message>
        <source>The box as it is read</source>
        <translation>用于识别的裁剪图</translation>
    </message>
    <message>
        <source>Click a box to see how it is read.</source>
        <translation>单击文本框可查看其识别结果。</translation>
    </message>
    <message>
        <source>Read: %1</source>
        <translation>识别：%1</translation>
    </message>
    <message>
        <source>Label: %1</source>
        <translation>标注：%1</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RecogniserPicker</name>
    <message>
        <source>Read with</source>
        <translation>识别模型</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Recognisers (*.onnx)</source>
        <translation>识别模型 (*.onnx)</translation>
    </message>
    <message>
        <source>A PP-OCR recogniser. The one that is listed is downloaded when it is first used.</source>
        <translation>PP-OCR 识别模型。列表中的模型会在首次使用时下载。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RepairDialog</name>
    <message>
        <source>Write a repaired copy</source>
        <translation>写出修复副本</translation>
    </message>
    <message>
        <source>Write the copy</source>
        <translation>写出副本</translation>
    </message>
    <message>
        <source>Open the copy</source>
        <translation>打开副本</translation>
    </message>
    <message>
        <source>In the copy</source>
        <translation>副本中的处理</translation>
    </message>
    <message>
        <source>Write to</source>
        <translation>写入到</translation>
    </message>
    <message>
        <source>Mark boxes without text as ###, so that they are ignored</source>
        <translation>把没有文本的框标记为 ###，使其被忽略</translation>
    </message>
    <message>
        <source>Your files stay as they are. The copy has the images and corrected labels that PaddleOCR can read. For the labels alone, end its name in .txt.</source>
        <translation>原文件不会改动。副本包含图像和 PaddleOCR 能读取的改正后的标注。如果只要标注，请让名称以 .txt 结尾。</translation>
    </message>
    <message>
        <source>Your files stay as they are. In the copy, the two images of a pair have the same name and exactly matching sizes, as BasicSR needs.</source>
        <translation>原文件不会改动。副本中每对图像同名，尺寸严格成比例，符合 BasicSR 的要求。</translation>
    </message>
    <message>
        <source>The copy is written, with %L1 samples.</source>
        <translation>副本已写出，共 %L1 个样本。</translation>
    </message>
    <message>
        <source>What the copy changes</source>
        <translation>副本中的改动</translation>
    </message>
    <message>
        <source>Changes: %L1</source>
        <translation>改动：%L1</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RunDetails</name>
    <message>
        <source>A pinned checkpoint is never removed to make room for newer ones.</source>
        <translation>已固定的检查点不会为了给新检查点腾地方而被删除。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Select a run to see its checkpoints, or two runs to see how their settings differ.</source>
        <translation>选择一次训练可查看其检查点，选择两次可查看设置的差异。</translation>
    </message>
    <message>
        <source>This run has not saved one.</source>
        <translation>这次训练还没有保存过检查点。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>How the configs differ</source>
        <translation>配置差异</translation>
    </message>
    <message>
        <source>They are the same.</source>
        <translation>两者相同。</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RunNotifier</name>
    <message>
        <source>%1 has failed</source>
        <translation>%1 训练失败</translation>
    </message>
    <message>
        <source>%1 has finished</source>
        <translation>%1 训练完成</translation>
    </message>
    <message>
        <source>Its weights are saved.</source>
        <translation>权重已保存。</translation>
    </message>
    <message>
        <source>The disk is full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>The run goes on once there is room.</source>
        <translation>腾出空间后，训练会继续。</translation>
    </message>
    <message>
        <source>A file of the run is in use</source>
        <translation>训练的一个文件被占用</translation>
    </message>
    <message>
        <source>The run goes on once the other program has closed it.</source>
        <translation>其他程序关闭该文件后，训练会继续。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RunOverlay</name>
    <message>
        <source>The value to chart</source>
        <translation>要绘制的数值</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>Save as PNG…</source>
        <translation>保存为 PNG…</translation>
    </message>
    <message>
        <source>Scored on different images, so not comparable</source>
        <translation>评分所用的图像不同，不能直接比较</translation>
    </message>
    <message>
        <source>Choose runs above. Ctrl+click overlays several.</source>
        <translation>请在上方选择训练。按住 Ctrl 单击可叠加多项。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::RunsPage</name>
    <message>
        <source>Tables (*.csv)</source>
        <translation>表格 (*.csv)</translation>
    </message>
    <message>
        <source>Pictures (*.png)</source>
        <translation>图片 (*.png)</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>List the runs in a folder, such as a cluster&apos;s on a network drive</source>
        <translation>列出某个文件夹中的训练，例如网络驱动器上的集群训练</translation>
    </message>
    <message>
        <source>A folder of runs</source>
        <translation>存放训练的文件夹</translation>
    </message>
    <message>
        <source>Show this run on the Train page, to watch it or resume it</source>
        <translation>在“训练”页显示这次训练，以便查看或继续</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>训练记录</translation>
    </message>
    <message>
        <source>Only scores from the same set can be compared.</source>
        <translation>只有同一验证集上的得分才能比较。</translation>
    </message>
    <message>
        <source>Move %1 to the bin, with its weights and checkpoints?</source>
        <translation>把 %1 连同权重和检查点移到回收站吗？</translation>
    </message>
    <message>
        <source>Move to the bin</source>
        <translation>移到回收站</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调参</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Name and notes…</source>
        <translation>名称和备注…</translation>
    </message>
    <message>
        <source>Runs of the projects that you open are listed here. Add a folder to follow those of the command line or a cluster.</source>
        <translation>你打开的项目的训练会列在这里。添加文件夹即可跟踪命令行或集群的训练。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SampleBrowser</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search names and texts</source>
        <translation>搜索名称和文本</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>As listed</source>
        <translation>按原顺序</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>Worst first</source>
        <translation>最差的在前</translation>
    </message>
    <message>
        <source>Smallest first</source>
        <translation>最小的在前</translation>
    </message>
    <message>
        <source>Largest first</source>
        <translation>最大的在前</translation>
    </message>
    <message>
        <source>Most boxes first</source>
        <translation>框最多的在前</translation>
    </message>
    <message>
        <source>Show all again</source>
        <translation>重新显示全部</translation>
    </message>
    <message>
        <source>Least detail</source>
        <translation>最少细节</translation>
    </message>
    <message>
        <source>Most blur</source>
        <translation>最大模糊</translation>
    </message>
    <message>
        <source>Most blocks</source>
        <translation>最大块效应</translation>
    </message>
    <message>
        <source>Most enlarged</source>
        <translation>最大放大程度</translation>
    </message>
    <message>
        <source>Hide the images with little detail, or with blur, JPEG blocks or signs of enlarging</source>
        <translation>隐藏细节少，或有模糊、JPEG 块效应、放大痕迹的图像</translation>
    </message>
    <message>
        <source>Leave the training images that these limits hide out of the project. No file is changed.</source>
        <translation>把这些限制所隐藏的训练图像排除在项目之外。不会改动任何文件。</translation>
    </message>
    <message>
        <source>Most useful first</source>
        <translation>最有用的在前</translation>
    </message>
    <message>
        <source>Least detail first</source>
        <translation>细节最少的在前</translation>
    </message>
    <message>
        <source>Most blur first</source>
        <translation>最模糊的在前</translation>
    </message>
    <message>
        <source>Most blocks first</source>
        <translation>块效应最重的在前</translation>
    </message>
    <message>
        <source>Most enlarged first</source>
        <translation>放大痕迹最重的在前</translation>
    </message>
    <message>
        <source>All samples</source>
        <translation>全部样本</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>With problems</source>
        <translation>有问题的</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>%1 (%L2)</source>
        <translation>%1（%L2）</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Quality</source>
        <translation>质量</translation>
    </message>
    <message>
        <source>Exclude the hidden</source>
        <translation>排除隐藏的图像</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SampleGrid</name>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>No samples</source>
        <translation>没有样本</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>已排除</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SamplePanel</name>
    <message>
        <source>Another</source>
        <translation>换一个</translation>
    </message>
    <message>
        <source>Show the patch that the next epoch takes from this image</source>
        <translation>显示下一轮从这张图像取出的图块</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Switch between the two images, as they are and as Repair would write them</source>
        <translation>在两张图像之间切换，可查看原样或“修复”后的效果</translation>
    </message>
    <message>
        <source>grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>colour</source>
        <translation>彩色</translation>
    </message>
    <message>
        <source>with alpha</source>
        <translation>含透明通道</translation>
    </message>
    <message>
        <source>%1×%2, %3, %4 bits</source>
        <translation>%1×%2，%3，%4 位</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>原样</translation>
    </message>
    <message>
        <source>Aligned</source>
        <translation>对齐后</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>A patch depends on the settings. Open this data through a project to see one.</source>
        <translation>图块取决于设置。通过项目打开此数据即可查看。</translation>
    </message>
    <message>
        <source>Patches can be shown once the check is done.</source>
        <translation>检查完成后才能显示图块。</translation>
    </message>
    <message>
        <source>Training cannot use this sample.</source>
        <translation>训练无法使用此样本。</translation>
    </message>
    <message>
        <source>This is a validation sample, so it is not trained on.</source>
        <translation>这是验证样本，不参与训练。</translation>
    </message>
    <message>
        <source>Texts</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Training patch</source>
        <translation>训练图块</translation>
    </message>
    <message>
        <source>Flicker</source>
        <translation>闪烁</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ScoreBoard</name>
    <message>
        <source>Precision</source>
        <translation>精确率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Hmean</source>
        <translation>Hmean</translation>
    </message>
    <message>
        <source>The share of the labelled lines that are found and read exactly, but for spaces and case</source>
        <translation>被检测到且识别完全正确的标注行所占比例（不计空格和大小写）</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Remember these scores, to compare other values or another model with them</source>
        <translation>记住这些得分，用来与其他数值或模型比较</translation>
    </message>
    <message>
        <source>Use its values</source>
        <translation>使用其数值</translation>
    </message>
    <message>
        <source>The model has learnt from these images, so it will do worse on new ones</source>
        <translation>模型学习过这些图像，因此在新图像上的表现会差一些</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Whole set</source>
        <translation>整个数据集</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>%1 over %2</source>
        <translation>比%2 %1</translation>
    </message>
    <message>
        <source>On training images</source>
        <translation>基于训练图像</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>识别率</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SearchPanel</name>
    <message>
        <source>What to search for</source>
        <translation>搜索目标</translation>
    </message>
    <message>
        <source>Hmean</source>
        <translation>Hmean</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回率</translation>
    </message>
    <message>
        <source>Lowest precision</source>
        <translation>最低精确率</translation>
    </message>
    <message>
        <source>at a precision of at least </source>
        <translation>精确率至少为 </translation>
    </message>
    <message>
        <source>Lines read</source>
        <translation>识别正确的行</translation>
    </message>
    <message>
        <source>Hmean on this set</source>
        <translation>此数据集上的 Hmean</translation>
    </message>
    <message>
        <source>Stop (%1%)</source>
        <translation>停止（%1%）</translation>
    </message>
    <message>
        <source>Find best</source>
        <translation>寻找最佳</translation>
    </message>
    <message>
        <source>%1 changed by %2 on this set.</source>
        <translation>%1 在这个数据集上变化了 %2。</translation>
    </message>
    <message>
        <source>Expect about %1 on new images, at a precision of %2.</source>
        <translation>在新图像上预计约为 %1，精确率为 %2。</translation>
    </message>
    <message>
        <source>Expect about %1 on new images.</source>
        <translation>在新图像上预计约为 %1。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SettingsPage</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Project folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>Project folder, for relative paths and runs:</source>
        <translation>项目文件夹（相对路径的起点和训练的存放处）：</translation>
    </message>
    <message>
        <source>Save for %1…</source>
        <translation>另存供 %1 使用…</translation>
    </message>
    <message>
        <source>Save a copy without Sharpbox&apos;s own settings, which that tool refuses</source>
        <translation>另存一份不含 Sharpbox 自有设置的副本，因为该工具不接受这些设置</translation>
    </message>
    <message>
        <source>Errors: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>表单</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SideBar</name>
    <message>
        <source>No project</source>
        <translation>未打开项目</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调参</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>训练记录</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation>首选项</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SliceDialog</name>
    <message>
        <source>Cut</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Cut images and videos into patches</source>
        <translation>把图像和视频切成图块</translation>
    </message>
    <message>
        <source>Open the patches</source>
        <translation>打开图块</translation>
    </message>
    <message>
        <source>Originals</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Write to</source>
        <translation>写入到</translation>
    </message>
    <message>
        <source>The patches of a typical image</source>
        <translation>一张典型图像的图块</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Patch</source>
        <translation>图块</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>倍率</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Keep the best</source>
        <translation>保留最佳</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>How many patches to keep: those with the most detail and the fewest faults, and varied</source>
        <translation>保留多少个图块：细节最多、缺陷最少且彼此不同的那些</translation>
    </message>
    <message>
        <source>MATLAB bicubic</source>
        <translation>MATLAB 双三次</translation>
    </message>
    <message>
        <source>OpenCV bicubic</source>
        <translation>OpenCV 双三次</translation>
    </message>
    <message>
        <source>Shrink with</source>
        <translation>缩小方式</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>%L1 images give up to %L2 patches.</source>
        <translation>%L1 张图像最多可切出 %L2 个图块。</translation>
    </message>
    <message>
        <source>Videos: %L1. A frame is taken at each change of scene, and gives up to %L2 patches.</source>
        <translation>视频：%L1 个。每次场景变化取一帧，每帧最多得到 %L2 个图块。</translation>
    </message>
    <message>
        <source>%L1 are smaller than a patch, and are left out.</source>
        <translation>有 %L1 张比图块小，不会使用。</translation>
    </message>
    <message>
        <source>Every image is smaller than a patch. Choose a smaller patch, or train on the images as they are.</source>
        <translation>所有图像都比图块小。请选择更小的图块，或直接用原图训练。</translation>
    </message>
    <message>
        <source>%L1 patches for training, %L2 for validation. %L3 blank ones left out.</source>
        <translation>训练图块 %L1 个，验证图块 %L2 个。去掉了 %L3 个空白图块。</translation>
    </message>
    <message>
        <source>Leave out blank patches</source>
        <translation>去掉空白图块</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::StartPage</name>
    <message>
        <source>Train an image model</source>
        <translation>训练图像模型</translation>
    </message>
    <message>
        <source>Drop a config, a run or a folder of images anywhere on this window.</source>
        <translation>把配置、训练文件夹或图像文件夹拖到此窗口的任意位置。</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Open a config…</source>
        <translation>打开配置…</translation>
    </message>
    <message>
        <source>Open a run…</source>
        <translation>打开训练…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试试演示</translation>
    </message>
    <message>
        <source>Watch a small model learn from generated images. It needs no download and no graphics card.</source>
        <translation>观看一个小模型从生成的图像中学习。无需下载，也无需显卡。</translation>
    </message>
    <message>
        <source>Use your own images</source>
        <translation>使用自己的图像</translation>
    </message>
    <message>
        <source>Choose a folder and a preset. Train from nothing, or fine-tune a model that you have.</source>
        <translation>选择文件夹和预设。可以从头训练，也可以微调已有的模型。</translation>
    </message>
    <message>
        <source>Open your work</source>
        <translation>打开已有工作</translation>
    </message>
    <message>
        <source>BasicSR and PaddleOCR configs open as they are. A run opens with its charts, ready to resume.</source>
        <translation>BasicSR 和 PaddleOCR 的配置可直接打开。打开训练会带上图表，随时可以继续。</translation>
    </message>
    <message>
        <source>Projects that you open will be listed here.</source>
        <translation>你打开过的项目会列在这里。</translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation>最近的项目</translation>
    </message>
    <message>
        <source>%1 was cut off at step %2 of %3. It is saved up to step %4.</source>
        <translation>%1 在第 %2 步（共 %3 步）中断，已保存到第 %4 步。</translation>
    </message>
    <message>
        <source>The queue has runs that are not finished.</source>
        <translation>队列中还有未完成的训练。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续训练</translation>
    </message>
    <message>
        <source>Start the queue</source>
        <translation>启动队列</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::StatusStrip</name>
    <message>
        <source>Pausing…</source>
        <translation>正在暂停…</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Checking data…</source>
        <translation>正在检查数据…</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>正在下载…</translation>
    </message>
    <message>
        <source>Validating</source>
        <translation>验证中</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>保存中</translation>
    </message>
    <message>
        <source>Disk full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>File in use</source>
        <translation>文件被占用</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>Not started</source>
        <translation>未开始</translation>
    </message>
    <message>
        <source>Training elsewhere</source>
        <translation>正在别处训练</translation>
    </message>
    <message>
        <source>Paused elsewhere</source>
        <translation>已在别处暂停</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>已检查</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>已接收</translation>
    </message>
    <message>
        <source>%1 steps/s</source>
        <translation>%1 步/秒</translation>
    </message>
    <message>
        <source>%1 s a step</source>
        <translation>每步 %1 秒</translation>
    </message>
    <message>
        <source>Speed on %1</source>
        <translation>速度（%1）</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Time taken</source>
        <translation>总用时</translation>
    </message>
    <message>
        <source>Time left</source>
        <translation>剩余时间</translation>
    </message>
    <message>
        <source>Best score</source>
        <translation>最佳分数</translation>
    </message>
    <message>
        <source>%1  (%2 over %3)</source>
        <translation>%1（比 %3 %2）</translation>
    </message>
    <message>
        <source>Best %1, at step %2</source>
        <translation>最佳 %1，第 %2 步</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::SystemPage</name>
    <message>
        <source>Save the report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>Reports (*.json)</source>
        <translation>报告 (*.json)</translation>
    </message>
    <message>
        <source>Show what has changed since a report that you saved</source>
        <translation>显示与之前保存的报告相比有哪些变化</translation>
    </message>
    <message>
        <source>An earlier report</source>
        <translation>之前的报告</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Use MNIST…</source>
        <translation>使用 MNIST…</translation>
    </message>
    <message>
        <source>Time the training test on real MNIST files instead of generated digits</source>
        <translation>用真实的 MNIST 文件而非生成的数字来测试训练速度</translation>
    </message>
    <message>
        <source>Also multiply matrices of 10,000 by 10,000. That takes longer, and needs more memory.</source>
        <translation>同时测试 10,000 × 10,000 的矩阵乘法。耗时更长，也需要更多内存。</translation>
    </message>
    <message>
        <source>Stop the run first. It would slow the test down.</source>
        <translation>请先停止训练，否则会拖慢测试。</translation>
    </message>
    <message>
        <source>The folder of the MNIST files</source>
        <translation>MNIST 文件所在的文件夹</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Changes since %1</source>
        <translation>自 %1 以来的变化</translation>
    </message>
    <message>
        <source>Nothing has changed since %1</source>
        <translation>自 %1 以来没有变化</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Run the benchmark</source>
        <translation>运行测速</translation>
    </message>
    <message>
        <source>Test this machine</source>
        <translation>测试本机</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The benchmark times matrix products, a convolution in each precision and a short training run, on the CPU and on each GPU. It takes about half a minute.</source>
        <translation>测速会在 CPU 和每块显卡上测试矩阵乘法、各种精度的卷积和一次简短的训练。大约需要半分钟。</translation>
    </message>
    <message>
        <source>What</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Large matrices</source>
        <translation>大矩阵</translation>
    </message>
    <message>
        <source>Compare with a report…</source>
        <translation>与报告比较…</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Save the report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>The test trains both demos in each precision, stops and resumes them, and runs them out of memory. It takes a few minutes. To report a fault, save the report and attach it.</source>
        <translation>此测试会以各种精度训练两个演示，测试停止与续训，并模拟内存耗尽，需要几分钟。报告故障时，请保存报告并附上。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::ThresholdControls</name>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Minimum size</source>
        <translation>最小尺寸</translation>
    </message>
    <message>
        <source>Dilate the mask</source>
        <translation>膨胀掩码</translation>
    </message>
    <message>
        <source>Score the outline (slow)</source>
        <translation>按轮廓评分（slow）</translation>
    </message>
    <message>
        <source>A second limit on a box&apos;s score. PaddleOCR has only box_thresh, so the higher of the two is saved as that.</source>
        <translation>文本框得分的第二个下限。PaddleOCR 只有 box_thresh，所以保存时取两者中较高的一个。</translation>
    </message>
    <message>
        <source>Polygons, for curved text</source>
        <translation>多边形（用于弯曲文字）</translation>
    </message>
    <message>
        <source>Resize</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Short side at least</source>
        <translation>短边至少</translation>
    </message>
    <message>
        <source>Long side at most</source>
        <translation>长边至多</translation>
    </message>
    <message>
        <source>Long side exactly</source>
        <translation>长边正好</translation>
    </message>
    <message>
        <source>Width and height</source>
        <translation>宽和高</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Long side, rounded up to 128</source>
        <translation>长边，向上取整到 128</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>像素</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>A new size runs the network again on every image.</source>
        <translation>更改尺寸后，网络会对每张图像重新运行。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::TradeOffChart</name>
    <message>
        <source>PSNR against the perceptual score</source>
        <translation>PSNR 与感知指标</translation>
    </message>
    <message>
        <source>Each dot is a checkpoint, and the lower right is best. Click one to see it.</source>
        <translation>每个点是一个检查点，越靠右下越好。单击即可查看。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::TrainPage</name>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Save now</source>
        <translation>立即保存</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Train there</source>
        <translation>在此处训练</translation>
    </message>
    <message>
        <source>Show the data</source>
        <translation>查看数据</translation>
    </message>
    <message>
        <source>Open the run&apos;s folder, which holds the weights</source>
        <translation>打开训练文件夹，权重就在其中</translation>
    </message>
    <message>
        <source>The present run is kept, under another name.</source>
        <translation>当前的训练会以其他名称保留。</translation>
    </message>
    <message>
        <source>Start a new run</source>
        <translation>开始新的训练</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续训练</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>延长训练</translation>
    </message>
    <message>
        <source>Train further. First raise the number of steps or epochs in Settings.</source>
        <translation>继续训练。请先在“设置”中增加步数或轮数。</translation>
    </message>
    <message>
        <source>Train the next stage</source>
        <translation>训练下一阶段</translation>
    </message>
    <message>
        <source>Open the settings</source>
        <translation>打开设置</translation>
    </message>
    <message>
        <source>Restart and resume</source>
        <translation>重启并继续训练</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::TunePage</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Tune a text detector</source>
        <translation>为文本检测器调参</translation>
    </message>
    <message>
        <source>Choose a model (a checkpoint, a .pdparams file, or any DB detector in ONNX) and a label file or a folder of images. The network runs once, and then the boxes and the scores follow the sliders.</source>
        <translation>选择模型（检查点、.pdparams 文件或任何 ONNX 格式的 DB 检测器）以及标注文件或图像文件夹。网络只运行一次，之后框和分数会随滑块即时变化。</translation>
    </message>
    <message>
        <source>Save to config</source>
        <translation>保存到配置</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调参</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Detectors (*.pdparams *.onnx *.pdiparams)</source>
        <translation>检测器 (*.pdparams *.onnx *.pdiparams)</translation>
    </message>
    <message>
        <source>None: the model&apos;s own settings</source>
        <translation>无：使用模型自带的设置</translation>
    </message>
    <message>
        <source>Configs (*.yml *.yaml)</source>
        <translation>配置 (*.yml *.yaml)</translation>
    </message>
    <message>
        <source>The validation set</source>
        <translation>验证集</translation>
    </message>
    <message>
        <source>Choose a label file…</source>
        <translation>选择标注文件…</translation>
    </message>
    <message>
        <source>Label files (*.txt)</source>
        <translation>标注文件 (*.txt)</translation>
    </message>
    <message>
        <source>Save the boxes…</source>
        <translation>保存文本框…</translation>
    </message>
    <message>
        <source>Write a Label.txt, to correct in PPOCRLabel</source>
        <translation>写出 Label.txt，供在 PPOCRLabel 中修正</translation>
    </message>
    <message>
        <source>Save the boxes</source>
        <translation>保存文本框</translation>
    </message>
    <message>
        <source>Copied, with the resize rule.</source>
        <translation>已复制，包含缩放规则。</translation>
    </message>
    <message>
        <source>For PaddleOCR 3, in Python</source>
        <translation>用于 PaddleOCR 3（Python）</translation>
    </message>
    <message>
        <source>For PaddleOCR&apos;s predict_det.py</source>
        <translation>用于 PaddleOCR 的 predict_det.py</translation>
    </message>
    <message>
        <source>For RapidOCR, in Python</source>
        <translation>用于 RapidOCR（Python）</translation>
    </message>
    <message>
        <source>For Sharpbox&apos;s command line</source>
        <translation>用于 Sharpbox 命令行</translation>
    </message>
    <message>
        <source>Copy the values</source>
        <translation>复制数值</translation>
    </message>
    <message>
        <source>This project&apos;s settings</source>
        <translation>本项目的设置</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Bicubic ×%1</source>
        <translation>双三次 ×%1</translation>
    </message>
    <message>
        <source>Choose an upscaler…</source>
        <translation>选择超分辨率模型…</translation>
    </message>
    <message>
        <source>Models (*.pth *.pt *.safetensors *.onnx)</source>
        <translation>模型 (*.pth *.pt *.safetensors *.onnx)</translation>
    </message>
    <message>
        <source>Enlarge each image before its text is found and read</source>
        <translation>检测和识别文字之前先放大每张图像</translation>
    </message>
    <message>
        <source>The thresholds that you tuned are not saved.</source>
        <translation>调好的阈值尚未保存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Running the network: %L1 of %L2</source>
        <translation>正在运行网络：%L1 / %L2</translation>
    </message>
    <message>
        <source>Save into a new or an existing config</source>
        <translation>保存到新的或已有的配置</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>放大</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::TuningOutput</name>
    <message>
        <source>Saved in %1.</source>
        <translation>已保存到 %1。</translation>
    </message>
    <message>
        <source>The values are now in Settings, which has other unsaved changes. Save there to keep them.</source>
        <translation>数值已写入“设置”，那里还有其他未保存的修改。请在“设置”页保存。</translation>
    </message>
    <message>
        <source>Writing…</source>
        <translation>正在写入…</translation>
    </message>
    <message>
        <source>Wrote the boxes of %1 images to %2.</source>
        <translation>已把 %1 张图像的文本框写入 %2。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::UpscaleDialog</name>
    <message>
        <source>Upscale images</source>
        <translation>放大图像</translation>
    </message>
    <message>
        <source>Upscale</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Show the files</source>
        <translation>显示文件</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Write to</source>
        <translation>写入到</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Results are PNGs with their inputs&apos; names. Grey, transparency and 16 bits are kept.</source>
        <translation>结果是与输入同名的 PNG。灰度、透明度和 16 位数据都会保留。</translation>
    </message>
    <message>
        <source>Enlarged %L1 of %L2.</source>
        <translation>已放大 %L1 / %L2。</translation>
    </message>
</context>
<context>
    <name>sharpbox::ui::VerdictPanel</name>
    <message>
        <source>The image with its boxes</source>
        <translation>图像及其检测框</translation>
    </message>
    <message>
        <source>Hit</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>False alarm</source>
        <translation>误检</translation>
    </message>
    <message>
        <source>Miss</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>Found label</source>
        <translation>已检出的标注</translation>
    </message>
    <message>
        <source>Ignored</source>
        <translation>已忽略</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Boxes</source>
        <translation>检测框</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Mask</source>
        <translation>掩码</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Click a box to see why it was missed, or press N for the next mistake.</source>
        <translation>单击一个框可查看漏检原因，按 N 跳到下一个错误。</translation>
    </message>
    <message>
        <source>Boxes: %L1. Click one, or press Shift+N, for its score.</source>
        <translation>检测框：%L1。单击或按 Shift+N 可查看得分。</translation>
    </message>
    <message>
        <source>Waiting for the network…</source>
        <translation>正在等待网络…</translation>
    </message>
</context>
</TS>
